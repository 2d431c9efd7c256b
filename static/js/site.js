// What every page gets: boards that refresh gently, forms that are sent once, and sharing a link.

document.documentElement.classList.add("js");

// A board is left alone while nobody sees it, and while somebody is using it.
function leaveBusyBoard(event) {
  const board = event.target.closest?.("[data-refreshes]");
  if (!board) return;
  const pointedAt = matchMedia("(hover: hover)").matches && board.matches(":hover");
  const selected = !getSelection().isCollapsed;
  if (document.hidden || pointedAt || selected || board.contains(document.activeElement)) event.preventDefault();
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

document.addEventListener("click", ({ target }) => {
  if (target.dataset?.copy) copy(target, target.dataset.copy);
  if (target.id === "share") share(target);
});

// A page that comes back from the browser's memory would show an old state.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// A popover must not cover what has the focus.
document.addEventListener("focusin", ({ target }) => {
  const open = [...document.querySelectorAll("[popover]")].find((popover) => popover.matches(":popover-open"));
  if (open && !open.contains(target) && target.popoverTargetElement !== open) open.hidePopover();
});
