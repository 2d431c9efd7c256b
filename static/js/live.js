// htmx polls a room's live page, from the element that has [data-poll]. An answer of 204 means that nothing is
// new. This script merges the news into the page, says when the connection is lost, and tells the server who is here.
(() => {
  const SECOND = 1000;
  const MINUTE = 60 * SECOND;
  const byId = (id) => document.getElementById(id);
  const isPoll = (event) => event.detail.requestConfig?.elt?.hasAttribute("data-poll");
  const refresh = () => htmx.trigger(document.body, "refresh");
  const headline = () =>
    [...document.querySelectorAll("[data-announce]")].at(-1)?.textContent.replace(/\s+/g, " ").trim();

  htmx.defineExtension("morph", {
    isInlineSwap: (style) => style === "morph",
    handleSwap(style, target, fragment) {
      if (style !== "morph") return false;
      morph(target, fragment.firstElementChild);
      return [target];
    },
  });
  document.body.setAttribute("hx-ext", "morph");

  // A hidden tab does not poll, and a page on which nothing has happened for an hour polls seldom.
  let lastNews = performance.now();
  let lastPoll = 0;
  const noteNews = () => (lastNews = performance.now());
  document.addEventListener("htmx:beforeRequest", (event) => {
    if (!isPoll(event)) return;
    const now = performance.now();
    const isResting = now - lastNews > 60 * MINUTE && now - lastPoll < 20 * SECOND;
    if (document.hidden || isResting) event.preventDefault();
    else lastPoll = now;
  });

  let before = null;
  document.addEventListener("htmx:beforeSwap", (event) => {
    if (!isPoll(event)) return;
    const { xhr, target } = event.detail;
    const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
    // The site's own refusal: the room is gone, shut or locked, or the site has been upgraded.
    if ([403, 404].includes(xhr.status) && answer.querySelector("#main [role=alert]")) {
      return location.replace(target.dataset.page || location.pathname);
    }
    // Any other page than the expected one is a proxy's, or a hotel's portal.
    const hasNews = xhr.status === 200 && answer.querySelector("[data-poll], #game[data-commitment]");
    event.detail.shouldSwap = Boolean(hasNews);
    byId("offline").hidden = hasNews || xhr.status === 204;
    if (xhr.status === 204) sayWhoIsHere();
    const hadFocus = document.activeElement !== document.body;
    before = hasNews && { target, text: target.textContent, headline: headline(), places: placesOfRows(), hadFocus };
  });
  for (const failure of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(failure, ({ target }) => target.hasAttribute("data-poll") && (byId("offline").hidden = false));
  }

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    if (target.id === "game") noteNews();
    if (target === before?.target) showNews();
    sayWhoIsHere();
  });

  function showNews() {
    if (before.target.textContent !== before.text) noteNews();
    if (before.hadFocus && document.activeElement === document.body) {
      document.querySelector("#result, #next-step .button, #join")?.focus({ preventScroll: true });
    }
    slideRowsFrom(before.places);
    if (headline() !== before.headline) byId("room-announcer").textContent = headline() ?? "";
    before = null;
    goToTable();
  }

  // A pupil's phone needs no press when the round begins.
  function goToTable() {
    if (!byId("refusal")) document.querySelector("form[data-by-itself]")?.requestSubmit();
  }

  // A member stays here for two hours. An open page renews that, and answers at once when someone claims to be them.
  let lastSaid = Date.now();
  function sayWhoIsHere() {
    if (document.hidden) return;
    const isTime = Math.abs(Date.now() - lastSaid) > 30 * MINUTE;
    if (isTime) lastSaid = Date.now();
    for (const form of document.querySelectorAll(isTime ? "[data-says-here]" : "[data-says-here=now]")) {
      form.dataset.saysHere = "later";
      const request = { method: "POST", body: new URLSearchParams(new FormData(form)), redirect: "manual" };
      fetch(form.action, request).catch(() => (form.dataset.saysHere = "now"));
    }
  }

  function placesOfRows() {
    const rows = [...document.querySelectorAll("#standings [data-member]")];
    return new Map(rows.map((row) => [row, { x: row.offsetLeft, y: row.offsetTop }]));
  }

  function slideRowsFrom(places) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [row, now] of placesOfRows()) {
      const was = places.get(row);
      if (was?.x === now.x && was?.y === now.y) continue;
      const start = was ? { translate: `${was.x - now.x}px ${was.y - now.y}px` } : { opacity: 0 };
      row.animate([{ ...start, offset: 0 }], { duration: 500, easing: "ease-out" });
    }
  }

  function wake() {
    noteNews();
    refresh();
  }
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pointerdown", noteNews);
  // A whole class's clocks run out together, so each phone waits a moment of its own.
  document.addEventListener("time-up", () => setTimeout(wake, Math.random() * SECOND));

  // A refused name must outlast the next poll, and a field keeps only what counts as typed.
  const refusedFields = byId("refusal") ? document.querySelectorAll("input[dir], input[type=number]") : [];
  for (const field of refusedFields) field.value = `${field.value}`;
  sayWhoIsHere();
  goToTable();
})();
