// Ticked dice and typed names outlast a change of language, Back and a reload. They stay in this tab.
(() => {
  const FIELDS = "main :is([name=hold], input:not([type]), [type=text])";
  const STATE_FIELDS = ["move", "drill", "playing_as"];
  const languageForm = document.forms.language;
  const pageKey = `draft ${languageForm.elements.next.value.split("?")[0]}`;
  let isSent = false;

  // A draft fits only the dice and the player that it was made for.
  const keyOf = (field) => [field.id, ...STATE_FIELDS.map((name) => field.form?.elements[name]?.value)].join();
  const isTick = (field) => field.type === "checkbox";

  function isDraft(field) {
    if (isTick(field)) return field.checked !== field.defaultChecked;
    return field.value !== field.defaultValue || field.hasAttribute("aria-invalid");
  }

  function save() {
    const drafts = {};
    for (const field of document.querySelectorAll(FIELDS)) {
      if (isDraft(field)) drafts[keyOf(field)] = isTick(field) ? field.checked : field.value;
    }
    sessionStorage.setItem(pageKey, JSON.stringify(drafts));
  }

  function restore() {
    const drafts = JSON.parse(sessionStorage.getItem(pageKey) ?? "{}");
    for (const field of document.querySelectorAll(FIELDS)) {
      const draft = drafts[keyOf(field)];
      if (draft !== undefined && !field.disabled) field[isTick(field) ? "checked" : "value"] = draft;
    }
  }

  // A form that was sent may have changed the name, or who is playing.
  function forgetAll() {
    for (const key of Object.keys(sessionStorage)) if (key.startsWith("draft ")) sessionStorage.removeItem(key);
  }

  function withStorage(action) {
    try {
      action();
    } catch {
      // Storage is blocked, so a draft lasts only as long as its page.
    }
  }

  withStorage(restore);
  addEventListener("submit", (event) => (isSent ||= !event.defaultPrevented && event.target !== languageForm));
  addEventListener("pagehide", () => withStorage(isSent ? forgetAll : save));
})();
