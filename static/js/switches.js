// The table's two switches. Each is off at first, and the browser remembers it.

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
  let rolledAt = -Infinity;

  function roll() {
    if (!toggle.checked) return;
    document.getElementById("roll")?.click();
    rolledAt = performance.now();
  }

  // Someone who presses Roll out of habit, just as the page has, would throw away dice that they never saw.
  document.addEventListener(
    "click",
    (event) => {
      if (event.target.closest("#roll") && performance.now() - rolledAt < REACTION_MS) event.preventDefault();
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
    if (!counted) return;
    if (document.getElementById("result")) return offerOnce();
    // In a practice game, a roll would sweep away the coach's word on a mistake before it could be read.
    if (!points || document.getElementById("why")) return;
    timer = setTimeout(roll, document.querySelector("#game .cheer") ? PAUSE_AFTER_A_RARE_FIGURE_MS : PAUSE_MS);
  });
})();
