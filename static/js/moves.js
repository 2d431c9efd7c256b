// A move in flight: no tap is lost, no click counts twice, and a failure can be retried.
(() => {
  const TOKEN = "[name=csrfmiddlewaretoken]";
  const SPOKEN = ["announcement", "aim", "prompt", "lead", "verdict", "result", "summary", "standing"];
  const byId = (id) => document.getElementById(id);
  const boxes = () => [...document.querySelectorAll("#game [name=hold]")];
  const ticks = () => boxes().map((box) => box.checked);
  const hasFocus = () => byId("game").contains(document.activeElement);
  const isMove = (event) => event.detail.target?.id === "game";

  let move = null; // The move under way: its button, and the ticks that it was sent with.
  let failed = null;
  const unanswered = new Set(); // "roll" or "accept", for each move on this state that may have been stored.
  const marks = () => ({ ...byId("game").dataset });
  const kindOf = ({ accepts }) => (accepts ? "accept" : "roll");
  // The effects, the sounds and the roll that comes by itself all follow these events.
  const tell = (news, detail) => document.dispatchEvent(new CustomEvent(`move:${news}`, { detail }));
  const parse = (xhr) => new DOMParser().parseFromString(xhr.responseText, "text/html");

  document.addEventListener("click", (event) => {
    const button = event.target.closest("#game button");
    if (!button) return;
    // The second click of a double click may meet the next state, where only its count gives it away.
    if (event.detail > 1) return event.preventDefault();
    // The form still names the old state, so the server stores at most one of the two tries.
    if (button.id === "retry") failed.button.click();
    // After a figure all six dice are thrown, so an early Roll can wait its turn and mean the same.
    if (button.id === "roll" && move?.accepts) move.thenRoll = true;
  });

  // A swap between press and release would swallow the click on a die.
  let pressed = null;
  document.addEventListener("mousedown", ({ target }) => (pressed = target.closest(".cup")));
  document.addEventListener("mouseup", ({ target }) => {
    const cup = target.closest?.(".cup");
    if (pressed?.isConnected === false && cup?.dataset.key === pressed.dataset.key) cup.control.click();
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (!isMove(event)) return;
    const button = event.detail.requestConfig.triggeringEvent.submitter ?? byId("roll");
    move = { button, accepts: button.id !== "roll", sent: ticks(), hadFocus: hasFocus() };
    move.mustRollAll = boxes()[0].disabled;
    showUnderWay(true);
    tell("sent", { accepts: move.accepts });
    // However the request ends, a move that has not been drawn by then has failed.
    const [sent, xhr] = [move, event.detail.xhr];
    xhr.addEventListener("loadend", () => move === sent && fail(xhr));
  });

  function showUnderWay(underWay) {
    byId("game").setAttribute("aria-busy", underWay);
    document.querySelector(".dice").inert = underWay && move.accepts;
    boxes().forEach((box, at) => {
      if (!move.accepts) box.disabled = move.mustRollAll && !underWay; // Taps now are for the dice to come.
      box.parentNode.classList.remove("thrown");
      box.parentNode.classList.toggle("flying", underWay && !move.accepts && !move.sent[at]);
    });
  }

  document.addEventListener("htmx:beforeSwap", (event) => {
    if (!isMove(event) || !event.detail.shouldSwap) return;
    // A log-in proxy or a hotel's portal answers with a page of its own.
    if (!parse(event.detail.xhr).querySelector("#game[data-commitment]")) return event.preventDefault();
    // A page that is scrolled to its end would move the table if it shrank.
    document.body.style.minHeight = scrollY ? `${scrollY + innerHeight}px` : "";
    move.tapped = ticks();
    move.before = marks();
    move.hadFocus ||= hasFocus();
  });

  document.addEventListener("htmx:afterSettle", (event) => {
    if (event.target.id !== "game" || !move) return;
    const made = move;
    move = failed = null;
    const isAdrift = made.hadFocus || (byId("result") && document.activeElement === document.body);
    if (isAdrift && !hasFocus()) refocus();
    // On 409 these are other dice than the taps were meant for.
    if (event.detail.xhr.status === 409) sayWhatCounted(made.before);
    else keepTaps(made);
    unanswered.clear();
    announce();
    const counted = event.detail.xhr.status === 200;
    tell("answered", { counted, points: marks().score - made.before.score });
    if (made.thenRoll && counted) setTimeout(() => byId("roll")?.click());
  });

  // The server knows only that the game had moved on. This page knows that its own lost move did that.
  function sayWhatCounted(before) {
    const now = marks();
    const happened = now.rollsLeft !== before.rollsLeft ? "roll" : now.score !== before.score && "accept";
    if (!unanswered.has(happened)) return;
    byId("refusal").textContent = byId("counted").content.querySelector(`[data-move=${happened}]`).textContent;
  }

  function keepTaps({ sent, tapped }) {
    boxes().forEach((box, at) => {
      if (tapped[at] !== sent[at] && !box.disabled) box.checked = tapped[at];
    });
  }

  function refocus() {
    const next = ["#roll:enabled", ".offer", "#result"].map((selector) => document.querySelector(selector));
    next.find(Boolean).focus({ preventScroll: true });
  }

  function announce() {
    const news = SPOKEN.map((id) => byId(id)?.textContent ?? "");
    byId("announcer").textContent = news.join(" ");
  }
  // A live region tells only of changes, so the first roll goes in once the page has been met.
  if (byId("roll")) setTimeout(() => byId("announcer").textContent || announce(), 700);

  function fail(xhr) {
    if (!move.button.isConnected) return location.reload(); // The swap broke halfway.
    const isFirstTry = !failed;
    showUnderWay(false);
    tell("failed");
    [failed, move] = [move, null];
    // The old faces are back, and taps made in flight were meant for dice that never came.
    boxes().forEach((box, at) => (box.checked = failed.sent[at]));
    const answer = parse(xhr);
    const cause = xhr.status >= 400 && answer.querySelector("#main [role=alert]"); // Only the site's own.
    if (cause && xhr.status === 403 && renewToken(answer) && isFirstTry) {
      return setTimeout(() => failed.button.click());
    }
    if (!cause || xhr.status >= 500) unanswered.add(kindOf(failed));
    const note = noteOfFailure(cause, cause && xhr.status === 404);
    byId("say").querySelector(":scope > :is(p, .failure):first-child")?.remove();
    byId("say").prepend(note);
    if (failed.hadFocus && !hasFocus()) note.querySelector("button, a").focus();
  }

  function noteOfFailure(cause, isGone) {
    const note = byId("failure").content.firstElementChild.cloneNode(true);
    note.querySelector(`[data-move]:not([data-move=${kindOf(failed)}])`).remove();
    if (cause) note.firstElementChild.textContent = cause.textContent;
    // No retry finds a game that is gone.
    note.querySelector(isGone ? "#retry" : "a").remove();
    return note;
  }

  // Logging in to the admin in another tab outdates the page's CSRF token. The refusal carries a current one.
  function renewToken(answer) {
    const fresh = answer.querySelector(TOKEN);
    if (fresh) document.querySelectorAll(TOKEN).forEach((field) => (field.value = fresh.value));
    return fresh;
  }
})();
