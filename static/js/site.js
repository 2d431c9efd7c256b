// What every page gets: remembered choices, boards that refresh gently, forms that are sent once, sharing, and the menu.

document.documentElement.classList.add("js");

// Returns the choice that this browser keeps under a name, after changing it if one is given.
function remembered(name, change) {
  try {
    if (change) localStorage.setItem(name, change);
    return localStorage.getItem(name);
  } catch {
    return change; // Storage is blocked, so the choice lasts for this page.
  }
}

// A board is left alone while nobody sees it, and while somebody is using it. A return to its tab refreshes it.
function leaveBusyBoard(event) {
  const board = event.target.closest?.("[data-refreshes]");
  if (!board) return;
  const pointedAt = matchMedia("(hover: hover)").matches && board.matches(":hover");
  const selected = !getSelection().isCollapsed;
  const isInUse = pointedAt || selected || board.contains(document.activeElement);
  const hasReturned = event.detail.requestConfig.triggeringEvent?.type === "visibilitychange";
  if (document.hidden || (isInUse && !hasReturned)) event.preventDefault();
}
document.addEventListener("htmx:beforeRequest", leaveBusyBoard);
document.addEventListener("htmx:beforeSwap", leaveBusyBoard);

// A form sent twice by a stranger would make two players. Moves have their own guard.
let lastSubmit = { form: null, at: 0 };
document.addEventListener("submit", (event) => {
  if (event.defaultPrevented) return;
  if (event.target === lastSubmit.form && event.timeStamp - lastSubmit.at < 3000) return event.preventDefault();
  lastSubmit = { form: event.target, at: event.timeStamp };
});

async function copy(button, text) {
  try {
    await navigator.clipboard.writeText(text);
    button.setAttribute("aria-live", "polite");
    button.textContent = button.dataset.copied;
  } catch {
    prompt(button.textContent, text); // Plain HTTP has no clipboard.
  }
}

async function share(button) {
  const { text, url } = button.dataset;
  try {
    await navigator.share({ text, url });
  } catch (error) {
    if (error.name !== "AbortError") await copy(button, url ? `${text} ${url}` : text);
  }
}

// A click's target may lie inside its button, as when the browser has translated the label.
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-copy], [data-text]");
  if (button?.dataset.text) share(button);
  else if (button) copy(button, button.dataset.copy);
});

// A page that comes back from the browser's memory would show an old state.
addEventListener("pageshow", (event) => event.persisted && location.reload());

const menu = document.getElementById("menu") ?? {}; // A projector's page has none.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape" || !menu.open) return;
  menu.open = false;
  menu.firstElementChild.focus();
});
