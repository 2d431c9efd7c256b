// Counts down from the seconds that the server gave. It never trusts this device's clock, which may be wrong.
(() => {
  const SECOND = 1000;
  const clocks = new WeakMap();
  const elements = () => document.querySelectorAll("[data-seconds]");

  function timeLeft(seconds) {
    const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
    if (days) return `${days} d ${hours} h`;
    return hours ? `${hours} h ${minutes} min` : `${minutes}:${`${seconds % 60}`.padStart(2, "0")}`;
  }

  // A wall gets the seconds anew on every poll. Following their rounding would make its clock stutter.
  function setClock(element, secondsLeft) {
    const endsAt = performance.now() + secondsLeft * SECOND;
    const clock = clocks.get(element);
    const agrees = clock && Math.abs(clock.endsAt - endsAt) < 1.5 * SECOND;
    clocks.set(element, { ...(agrees ? clock : { endsAt }), given: element.dataset.seconds });
  }

  function tick(element) {
    if (clocks.get(element)?.given !== element.dataset.seconds) setClock(element, element.dataset.seconds);
    const clock = clocks.get(element);
    const seconds = Math.max(0, Math.ceil((clock.endsAt - performance.now()) / SECOND));
    if (element.textContent !== timeLeft(seconds)) element.textContent = timeLeft(seconds);
    if (seconds || clock.isUp) return;
    clock.isUp = true;
    if (element.dataset.then) location.replace(element.dataset.then);
    else document.dispatchEvent(new Event("time-up"));
  }

  // The timer stands still while a phone sleeps. When it parts from the device's clock, either the phone has slept
  // or its clock has been corrected, and only the server can say which.
  const offset = () => Date.now() - performance.now();
  let knownOffset = offset();
  let nextTry = 0;
  async function askTheServer() {
    nextTry = performance.now() + 5 * SECOND;
    const answer = await fetch("/healthz", { method: "HEAD", cache: "no-store" }).catch(() => null);
    const now = Date.parse(answer?.headers.get("Date"));
    if (!now) return;
    knownOffset = offset();
    for (const element of elements()) setClock(element, (Date.parse(element.dateTime) - now) / SECOND);
  }

  function tickAll() {
    elements().forEach(tick);
    const hasDrifted = Math.abs(offset() - knownOffset) > 2 * SECOND;
    if (hasDrifted && elements().length && performance.now() > nextTry) askTheServer();
  }
  tickAll();
  setInterval(tickAll, 250);
  document.addEventListener("htmx:afterSettle", tickAll);
})();
