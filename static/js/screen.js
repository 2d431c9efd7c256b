// For a projector: keeps the display awake, makes long names fit, and lets Escape close whatever is open.
(() => {
  // The browser lets the lock go whenever the tab is hidden, and may refuse it.
  const stayAwake = () => document.hidden || navigator.wakeLock?.request("screen").catch(() => {});
  document.addEventListener("visibilitychange", stayAwake);
  stayAwake();

  // No name is ever cut. Where the names need more room than the wall has, their letters get smaller.
  const SMALLEST = 0.4;
  const overflows = (box) => box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1;
  function fitNames() {
    const boxes = [...document.querySelectorAll(".scene, .stage, .way-in, .podium li, details[open] > .sheet-over")];
    const wall = document.getElementById("main");
    let scale = 1;
    do {
      wall.style.setProperty("--fit", scale);
      scale -= 0.05;
    } while (scale >= SMALLEST && boxes.some(overflows));
  }
  fitNames();
  addEventListener("resize", fitNames);
  document.addEventListener("htmx:afterSwap", fitNames);
  document.addEventListener("toggle", fitNames, true);

  document.addEventListener("keydown", (event) => {
    if (event.key !== "Escape") return;
    for (const fold of document.querySelectorAll(".scene details[open]")) {
      fold.open = false;
      fold.querySelector("summary").focus();
    }
    document.querySelector("[data-on-escape]")?.click();
  });
})();
