// Keys for the table. Digits go by physical key, since the Czech layout has ěščřž there.
(() => {
  const toggle = document.getElementById("keys-on");
  if (!toggle) return;

  function apply(choice) {
    toggle.checked = choice !== "off";
    document.documentElement.classList.toggle("keys-on", toggle.checked);
    nameShortcuts();
  }

  function nameShortcuts() {
    for (const keyed of document.querySelectorAll("[data-key]")) {
      const control = keyed.control ?? keyed;
      if (toggle.checked) control.setAttribute("aria-keyshortcuts", keyed.dataset.key);
      else control.removeAttribute("aria-keyshortcuts");
    }
  }

  // A screen reader tells of a checkbox only if it has the focus.
  function announce(cup) {
    const announcer = document.getElementById("announcer");
    const { held, released } = announcer.dataset;
    const die = cup.querySelector("[data-die]").getAttribute("aria-label");
    announcer.textContent = `${die}, ${cup.control.checked ? held : released}`;
  }

  apply(remembered("keys"));
  document.addEventListener("htmx:afterSettle", nameShortcuts);
  toggle.addEventListener("change", () => apply(remembered("keys", toggle.checked ? "on" : "off")));
  document.getElementById("keys").hidden = !matchMedia("(hover: hover), (any-pointer: fine)").matches;

  document.addEventListener("keydown", (event) => {
    if (event.repeat && event.target.matches("#game button")) {
      if (event.key === "Enter") event.preventDefault(); // A key that is held down would play the whole game.
      return;
    }
    if (!toggle.checked || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.target.matches("textarea, input:not([type=checkbox])")) return;
    if ([...document.querySelectorAll(".overlay")].some((overlay) => overlay.offsetHeight > 0)) return;
    const digit = event.code.match(/^Digit([1-6])$/) ?? event.key.match(/^([1-6])$/);
    const letter = event.key.match(/^([a-z])$/i) ?? event.code.match(/^Key([A-Z])$/);
    const key = (digit ?? letter)?.[1].toUpperCase();
    const control = key && document.querySelector(`[data-status=playing] [data-key="${key}"]`);
    if (!control || control.closest("[inert]")) return;
    event.preventDefault();
    document.getElementById("keys").hidden = false;
    (control.control ?? control).click();
    if (control.control) announce(control);
  });
})();
