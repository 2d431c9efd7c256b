// Turns a lesson's slides by keyboard or a presenter's clicker, and shows in the grid where the last throw fell.
(() => {
  const STEPS = { ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 };
  const slides = [...document.querySelectorAll(".slide")];
  let shown = 0;

  function turnTo(index) {
    shown = Math.min(Math.max(index, 0), slides.length - 1);
    slides.forEach((slide, at) => (slide.hidden = at !== shown));
    document.getElementById("slide-number").textContent = `${shown + 1} / ${slides.length}`;
    history.replaceState(null, "", `#${shown + 1}`);
    scrollTo(0, 0);
  }

  function escape() {
    const fold = slides[shown].querySelector("details[open]");
    if (fold) fold.open = false;
    else document.querySelector(".way-out").click();
  }

  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (event.key === "Escape") escape();
    if (!STEPS[event.key]) return;
    event.preventDefault();
    turnTo(shown + STEPS[event.key]);
  });
  // Space goes forward even when a button has the focus. Firefox would press that button as the key comes up.
  document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
  for (const button of document.querySelectorAll("[data-turn-by]")) {
    button.addEventListener("click", () => turnTo(shown + Number(button.dataset.turnBy)));
  }
  turnTo((Number.parseInt(location.hash.slice(1)) || 1) - 1);

  const count = document.getElementById("count");
  count.addEventListener("htmx:afterRequest", ({ detail }) => {
    document.getElementById("trial-failed").hidden = detail.successful;
    const trial = document.getElementById("trial");
    const { last } = trial.dataset;
    trial.classList.toggle("long-run", detail.successful && detail.requestConfig.triggeringEvent.submitter?.id === "throw-1000");
    for (const cell of count.querySelectorAll("[data-thrown]")) cell.classList.toggle("fell", cell.dataset.thrown === last);
  });
})();
