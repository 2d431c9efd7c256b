// Counts down from the seconds that the server gave, since this device's clock may be wrong.
(() => {
  const clocks = new WeakMap();

  function timeLeft(seconds) {
    const [days, hours, minutes] = [seconds / 86400, (seconds / 3600) % 24, (seconds / 60) % 60].map(Math.floor);
    if (days) return `${days} d ${hours} h`;
    return hours ? `${hours} h ${minutes} min` : `${minutes}:${`${seconds % 60}`.padStart(2, "0")}`;
  }

  function tick(element) {
    const given = element.dataset.seconds;
    if (clocks.get(element)?.given !== given) clocks.set(element, { given, endsAt: Date.now() + given * 1000 });
    const clock = clocks.get(element);
    const seconds = Math.max(0, Math.ceil((clock.endsAt - Date.now()) / 1000));
    if (element.textContent !== timeLeft(seconds)) element.textContent = timeLeft(seconds);
    if (seconds || clock.isUp) return;
    clock.isUp = true;
    if (element.dataset.then) location.replace(element.dataset.then);
    else document.dispatchEvent(new Event("time-up"));
  }

  const tickAll = () => document.querySelectorAll("[data-seconds]").forEach(tick);
  tickAll();
  setInterval(tickAll, 250);
})();
