// The table's extras: motion, sound and the roll that comes by itself. They follow the events of moves.js.

// Motion. Dice tumble through faces, points fly to the score, and a rare feat gets confetti.
// Nothing here takes input or waits for anything. With reduced motion, none of it runs.
(() => {
  const FACE_EVERY_MS = 90;
  const FLIGHT_MS = 450;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const random = (from, to) => from + Math.random() * (to - from);

  // The layer lies outside #game, so the next move does not cut an effect short.
  const layer = Object.assign(document.createElement("div"), { className: "effects" });
  layer.setAttribute("aria-hidden", true);
  document.body.append(layer);

  function centreOf(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  function launch(tag, text, { x, y }, keyframes, timing) {
    const piece = Object.assign(document.createElement(tag), { textContent: text });
    Object.assign(piece.style, { left: `${x}px`, top: `${y}px` });
    layer.append(piece);
    piece.animate(keyframes, timing).onfinish = () => piece.remove();
  }

  // Only the picture changes. The die's marks and its label keep the face that the server gave.
  let tumbling = null;
  const showFace = (die, face) => die.firstElementChild.setAttribute("href", `#face${face}`);

  function turnFlyingDice() {
    for (const die of document.querySelectorAll(".flying .die")) {
      const shown = Number(die.firstElementChild.getAttribute("href").at(-1));
      showFace(die, ((shown + Math.floor(random(0, 5))) % 6) + 1);
    }
  }

  function land() {
    clearInterval(tumbling);
    document.querySelectorAll("#game [data-die]").forEach((die) => showFace(die, die.dataset.die));
  }

  function carryToScore(points) {
    const [taken, score] = [document.querySelector(".taken b"), document.getElementById("score")];
    if (!taken) return;
    const [from, to] = [centreOf(taken), centreOf(score)];
    const arrived = { transform: `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(.6)`, opacity: 0.4 };
    launch("b", `+${points}`, from, [arrived], { duration: FLIGHT_MS, easing: "cubic-bezier(.5, 0, .7, 1)" });
    score.animate([{ scale: 1.3, offset: 0.4 }], { duration: 300, delay: FLIGHT_MS - 80 });
    countUp(score, points);
  }

  function countUp(score, points) {
    const [total, start] = [Number(score.textContent), performance.now()];
    (function step() {
      const left = Math.max(0, 1 - (performance.now() - start) / FLIGHT_MS);
      score.textContent = Math.round(total - points * left);
      if (left) requestAnimationFrame(step);
    })();
  }

  function throwConfetti(from) {
    const at = (x, y, turns) => `translate(${x}px, ${y}px) rotate(${turns}turn)`;
    for (let count = 0; count < 48; count++) {
      const [x, y, turns] = [random(-240, 240), random(-150, 60), random(-2, 2)];
      const path = [
        { transform: at(0, 0, 0), easing: "ease-out" },
        { transform: at(x * 0.8, y, turns / 2), opacity: 1, offset: 0.3, easing: "ease-in" },
        { transform: at(x, y + 380, turns * 2), opacity: 0 },
      ];
      launch("i", "", from, path, random(1100, 1800));
    }
  }

  document.addEventListener("move:sent", () => {
    clearInterval(tumbling);
    if (!calm.matches) tumbling = setInterval(turnFlyingDice, FACE_EVERY_MS);
  });
  document.addEventListener("move:failed", land);
  document.addEventListener("move:answered", ({ detail: { counted, points } }) => {
    land();
    if (calm.matches || !counted) return;
    if (points) carryToScore(points);
    const feat = document.querySelector("#game :is(.cheer, .triumph)");
    if (feat) throwConfetti(centreOf(feat));
  });
})();

// Each of the two switches below is off at first, and the browser remembers it.
function rememberSwitch(toggle) {
  toggle.checked = remembered(toggle.id) === "on";
  toggle.addEventListener("change", () => remembered(toggle.id, toggle.checked ? "on" : "off"));
}

// Sound. Its script is fetched only for those who want it.
(() => {
  const toggle = document.getElementById("sound");
  if (!toggle) return;
  rememberSwitch(toggle);
  const load = () => import(toggle.dataset.script);
  if (toggle.checked) load();
  toggle.addEventListener("change", async () => toggle.checked && (await load()).sample());
})();

// Auto-roll. The page presses Roll a moment after a figure is taken, since there is nothing to decide.
(() => {
  const toggle = document.getElementById("auto-roll");
  if (!toggle) return;
  rememberSwitch(toggle);

  const PAUSE_MS = 650;
  const PAUSE_AFTER_A_RARE_FIGURE_MS = 1600;
  const REACTION_MS = 300;
  let timer = null;
  let isRolling = false;
  let landedAt = -Infinity;

  function roll() {
    if (!toggle.checked) return;
    isRolling = true;
    document.getElementById("roll")?.click();
  }

  // Someone who presses Roll out of habit, just as the page has, would throw away dice that they never saw.
  // The time counts from the answer, since on a slow network the dice come long after the press.
  document.addEventListener(
    "click",
    (event) => {
      if (event.target.closest("#roll") && performance.now() - landedAt < REACTION_MS) event.preventDefault();
    },
    { capture: true },
  );

  function offerOnce() {
    const offer = document.getElementById("auto-roll-offer");
    if (!offer || remembered("auto-roll")) return;
    offer.hidden = false;
    document.getElementById("coachs-line").after(offer.parentNode);
    remembered("auto-roll", "off");
  }

  document.addEventListener("move:sent", () => clearTimeout(timer));
  document.addEventListener("move:answered", ({ detail: { counted, points } }) => {
    if (isRolling) landedAt = performance.now();
    isRolling = false;
    if (!counted) return;
    if (document.getElementById("result")) return offerOnce();
    // In a practice game, a roll would sweep away the coach's word on a mistake before it could be read.
    if (!points || document.getElementById("why")) return;
    timer = setTimeout(roll, document.querySelector("#game .cheer") ? PAUSE_AFTER_A_RARE_FIGURE_MS : PAUSE_MS);
  });
})();
