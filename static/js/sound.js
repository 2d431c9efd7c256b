// The table's sounds, made with Web Audio, and its vibration. extras.js loads this module once Sound is on.

const toggle = document.getElementById("sound");
let audio = null;
const random = (from, to) => from + Math.random() * (to - from);
const pitch = (semitones) => 523.25 * 2 ** (semitones / 12); // Counted from a high C.

// Returns a volume control that is struck at that time and then dies away.
function strike(at, loudness, seconds) {
  const volume = new GainNode(audio, { gain: 0 });
  volume.gain.setValueAtTime(0.001, at);
  volume.gain.exponentialRampToValueAtTime(loudness, at + 0.004);
  volume.gain.exponentialRampToValueAtTime(0.001, at + seconds);
  volume.connect(audio.destination);
  return volume;
}

function note(delay, frequency, seconds = 0.3, loudness = 0.16) {
  const at = audio.currentTime + delay;
  const tone = new OscillatorNode(audio, { type: "triangle", frequency });
  tone.connect(strike(at, loudness, seconds));
  tone.start(at);
  tone.stop(at + seconds);
}

// A die that hits something is a short burst of noise around one pitch.
function knock(delay, frequency, loudness) {
  const at = audio.currentTime + delay;
  const buffer = audio.createBuffer(1, audio.sampleRate / 20, audio.sampleRate);
  buffer.getChannelData(0).forEach((_, index, samples) => (samples[index] = random(-1, 1)));
  const noise = new AudioBufferSourceNode(audio, { buffer });
  const body = new BiquadFilterNode(audio, { type: "bandpass", frequency, Q: 3 });
  noise.connect(body).connect(strike(at, loudness, 0.05));
  noise.start(at);
}

const tune = (notes, gap) => notes.forEach((semitones, index) => note(index * gap, pitch(semitones)));

function play(vibration, sound) {
  if (!toggle.checked) return;
  navigator.vibrate?.(vibration);
  audio ??= new AudioContext();
  audio.resume(); // A phone suspends it whenever the page is left.
  sound();
}

function rattle() {
  for (let index = 0; index < 5; index++) knock(index * 0.035 + random(0, 0.02), random(2200, 3600), 0.6);
}

function landing() {
  document.querySelectorAll(".thrown").forEach(() => knock(random(0.1, 0.3), random(700, 1500), 1.6));
  if (document.querySelector(".offer")) note(0.32, pitch(7), 0.2, 0.07);
}

// The more points a figure brings, the higher its chime climbs.
const chime = (points) => tune([0, 4, 7, 12, 16].slice(0, 2 + Math.floor(points / 10)), 0.06);

export const sample = () => play(20, () => chime(10));

document.addEventListener("change", ({ target }) => {
  if (target.name === "hold") play(8, () => knock(0, target.checked ? 1900 : 1200, 1.2));
});
document.addEventListener("move:sent", ({ detail: { accepts } }) => play(12, accepts ? () => {} : rattle));
document.addEventListener("move:answered", ({ detail: { counted, points } }) => {
  const shows = (selector) => document.querySelector(`#game ${selector}`);
  if (!counted) play([40, 40, 40], () => note(0, pitch(-20), 0.25));
  else if (shows(":is(.cheer, .triumph)")) play([60, 40, 60, 40, 160], () => tune([0, 4, 7, 12, 7, 12, 16, 19], 0.1));
  else if (shows("[data-outcome=lost]")) play(120, () => tune([-5, -8, -12], 0.2));
  else if (shows("#result")) play(60, () => tune([-5, 0, 4], 0.14));
  else if (points) play(30, () => chime(points));
  else play([10, 50, 15], landing);
});
