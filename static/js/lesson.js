// Turns a lesson's slides by keyboard or a presenter's clicker.
(() => {
  const slides = [...document.querySelectorAll(".slide")];
  const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
  let shown = 0;

  function turnTo(index) {
    shown = Math.min(Math.max(index, 0), slides.length - 1);
    slides.forEach((slide, at) => (slide.hidden = at !== shown));
    document.getElementById("slide-number").textContent = `${shown + 1} / ${slides.length}`;
    history.replaceState(null, "", `#${shown + 1}`);
  }

  document.addEventListener("keydown", (event) => {
    const pressesButton = event.key === " " && event.target.closest("button");
    if (!STEPS[event.key] || pressesButton || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    turnTo(shown + STEPS[event.key]);
  });
  for (const button of document.querySelectorAll("[data-turn-by]")) {
    button.addEventListener("click", () => turnTo(shown + Number(button.dataset.turnBy)));
  }
  turnTo((Number(location.hash.slice(1)) || 1) - 1);
})();
