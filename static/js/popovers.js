// The papers that open over the table. Firefox before 125 and Safari before 17 have no popovers of their own.
(() => {
  const isNative = typeof HTMLElement.prototype.showPopover === "function";
  const openOverlay = () => [...document.querySelectorAll(".overlay")].find((overlay) => overlay.offsetHeight > 0);
  const buttonOf = (node) => node.closest?.("[popovertarget]");
  const overlayOf = (button) => document.getElementById(button.getAttribute("popovertarget"));
  let opener = null;

  // An overlay must not cover what has the focus.
  document.addEventListener("focusin", ({ target }) => {
    const open = openOverlay();
    if (!open || open.contains(target)) return;
    if (buttonOf(target) && overlayOf(buttonOf(target)) === open) return;
    if (isNative) open.hidePopover();
    else open.classList.remove("open");
  });
  if (isNative) return;

  function close() {
    const open = openOverlay();
    if (open?.contains(document.activeElement)) opener?.focus();
    open?.classList.remove("open");
  }

  document.documentElement.classList.add("no-popovers");
  document.addEventListener("keydown", (event) => event.key === "Escape" && close());
  document.addEventListener("click", (event) => {
    const button = buttonOf(event.target);
    const wasOpen = openOverlay();
    if (button || !wasOpen?.contains(event.target)) close();
    if (!button) return;
    event.preventDefault();
    if (overlayOf(button) === wasOpen) return;
    opener = button;
    overlayOf(button).classList.add("open");
    overlayOf(button).querySelector("button").focus();
  });
})();
