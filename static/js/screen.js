// Keeps a projector's display awake.
(() => {
  // The browser lets the lock go whenever the tab is hidden, and may refuse it.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();
})();
