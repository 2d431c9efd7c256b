// Counts down to the next dice, and turns to the new day by itself on a page that was left open.
(() => {
  const wait = document.getElementById("wait");
  if (!wait) return;
  // By the server's count of seconds, since this device's clock may be wrong or in another time zone.
  const midnight = Date.now() + wait.dataset.seconds * 1000;

  function tick() {
    const minutes = Math.ceil((midnight - Date.now()) / 60000);
    if (minutes <= 0) return location.replace(wait.dataset.then);
    wait.textContent = `${Math.floor(minutes / 60)}\u00a0h ${minutes % 60}\u00a0min`;
  }
  setInterval(tick, 5000);
  document.addEventListener("visibilitychange", tick);
})();
