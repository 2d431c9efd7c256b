// Keeps a room's page current by polling the address in [data-poll]. 204 means that nothing is new.
(() => {
  const SECOND = 1000;
  const MINUTE = 60 * SECOND;
  const byId = (id) => document.getElementById(id);
  const polled = () => document.querySelector("[data-poll]");
  const headline = () =>
    [...document.querySelectorAll("[data-announce]")].at(-1)?.textContent.replace(/\s+/g, " ").trim();

  let timer = null;
  let underWay = null;
  let lastNews = Date.now();

  function pause() {
    const quiet = Date.now() - lastNews;
    // A table in play gets its standings with each move, and a class waits for its teacher however long.
    const { every, eager } = polled()?.dataset ?? {};
    const usual = (every ?? 2) * SECOND;
    if (quiet > 60 * MINUTE) return 20 * SECOND;
    return quiet > 10 * MINUTE && eager === undefined ? Math.max(usual, 6 * SECOND) : usual;
  }

  // There is one poll at a time, and what a later move has outdated is never shown.
  function pollIn(wait) {
    underWay?.abort();
    underWay = null;
    clearTimeout(timer);
    if (polled() && !document.hidden) timer = setTimeout(poll, wait);
  }

  async function poll() {
    const request = (underWay = new AbortController());
    const tooLate = setTimeout(() => request.abort(), 10 * SECOND);
    const news = await ask(request.signal);
    clearTimeout(tooLate);
    if (request !== underWay) return;
    if (news === "gone") return location.replace(polled().dataset.poll.split("?")[0]);
    byId("offline").hidden = news !== "failed";
    if (news instanceof Document) show(news);
    pollIn(pause());
  }

  async function ask(signal) {
    try {
      const answer = await fetch(polled().dataset.poll, { headers: { "HX-Request": "true" }, signal });
      if (answer.status === 204) return "none";
      const page = new DOMParser().parseFromString(await answer.text(), "text/html");
      // The site's own refusal: the room is gone, shut or locked. Any other page is a proxy's or a portal's.
      if ([403, 404].includes(answer.status) && page.querySelector("#main [role=alert]")) return "gone";
      return answer.ok && page.querySelector("[data-live], #game") ? page : "failed";
    } catch {
      return "failed";
    }
  }

  function show(page) {
    const before = headline();
    const places = placesOfRows();
    const hadFocus = document.activeElement !== document.body;
    const whole = page.getElementById("main");
    const parts = whole ? [whole] : page.querySelectorAll("body > [data-live]");
    for (const part of parts) if (byId(part.id)) morph(byId(part.id), part);
    if (whole) {
      document.title = page.title;
      htmx.process(byId("main"));
    }
    if (hadFocus && document.activeElement === document.body) {
      document.querySelector("#result, #next-step .button, #join")?.focus({ preventScroll: true });
    }
    slideRowsFrom(places);
    if (headline() !== before && byId("room-announcer")) byId("room-announcer").textContent = headline() ?? "";
    lastNews = Date.now();
    goToTable();
  }

  // A pupil's phone needs no press when the round begins.
  function goToTable() {
    document.querySelector("form[data-by-itself]")?.requestSubmit();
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

  function resume(wait) {
    lastNews = Date.now();
    pollIn(wait);
  }
  const afterMove = () => {
    lastNews = Date.now();
    pollIn(pause());
  };
  const onMove = (act) => (event) => event.detail.requestConfig.verb === "post" && act();

  document.addEventListener("htmx:beforeRequest", onMove(() => pollIn(MINUTE)));
  document.addEventListener("htmx:afterRequest", onMove(afterMove));
  document.addEventListener("visibilitychange", () => resume(0));
  document.addEventListener("time-up", () => resume(Math.random() * SECOND));
  addEventListener("online", () => resume(0));
  addEventListener("pointerdown", () => (lastNews = Date.now()));
  // A refused name must outlast the next poll, and a field keeps only what counts as typed.
  if (byId("refusal")) document.querySelectorAll("input[dir]").forEach((field) => (field.value = `${field.value}`));
  afterMove();
  if (!byId("refusal")) goToTable();
})();
