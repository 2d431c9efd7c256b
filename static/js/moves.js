// A move in flight: no tap is lost, no click counts twice, and a failure can be retried.
(() => {
  const TOKEN = "[name=csrfmiddlewaretoken]";
  const byId = (id) => document.getElementById(id);
  const boxes = () => [...document.querySelectorAll("#game [name=hold]")];
  const isMove = (event) => event.detail.target?.id === "game";

  let move = null; // The move under way: its button and the ticks that it was sent with.
  let failed = null;
  let retrying = false;

  document.addEventListener("click", (event) => {
    const button = event.target.closest("#game button");
    if (!button) return;
    // The second click of a double click may meet the next state, where only its count gives it away.
    if (event.detail > 1) return event.preventDefault();
    if (button.id === "retry") return retry();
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

  function retry() {
    if (move || !failed) return;
    retrying = true;
    failed.button.click();
    retrying = false;
  }

  document.addEventListener("htmx:configRequest", (event) => {
    if (!isMove(event)) return;
    const { formData, triggeringEvent } = event.detail;
    const button = triggeringEvent.submitter ?? byId("roll");
    move = retrying ? failed : { button, accepts: button.id !== "roll", sent: boxes().map((box) => box.checked) };
    if (!move.accepts) {
      formData.delete("hold");
      move.sent.forEach((held, at) => held && formData.append("hold", at));
    }
    move.hadFocus = byId("game").contains(document.activeElement);
    showUnderWay(true);
  });

  function showUnderWay(underWay) {
    byId("game").setAttribute("aria-busy", underWay);
    document.querySelector(".dice").inert = underWay && move.accepts;
    boxes().forEach((box, at) => {
      box.parentNode.classList.remove("thrown");
      box.parentNode.classList.toggle("flying", underWay && !move.accepts && !move.sent[at]);
    });
  }

  document.addEventListener("htmx:beforeSwap", (event) => {
    if (!isMove(event) || !event.detail.shouldSwap) return;
    move.ticks = boxes().map((box) => box.checked);
    move.score = Number(byId("game").dataset.score);
    move.hadFocus ||= byId("game").contains(document.activeElement);
  });

  document.addEventListener("htmx:afterSettle", (event) => {
    if (event.target.id !== "game" || !move) return;
    const made = move;
    move = failed = null;
    if (made.hadFocus && !byId("game").contains(document.activeElement)) refocus();
    // On 409 these are other dice than the taps were meant for.
    if (event.detail.xhr.status !== 409) keepTaps(made);
    const news = [byId("announcement"), byId("verdict")].map((line) => line?.textContent ?? "");
    byId("announcer").textContent = news.join(" ");
    countUp(made.score);
    if (made.thenRoll && event.detail.xhr.status === 200) setTimeout(() => byId("roll")?.click());
  });

  function keepTaps({ sent, ticks }) {
    boxes().forEach((box, at) => {
      if (ticks[at] !== sent[at] && !box.disabled) box.checked = ticks[at];
    });
  }

  function refocus() {
    const next = ["#roll:enabled", ".offer", "#result"].map((selector) => document.querySelector(selector));
    next.find(Boolean).focus({ preventScroll: true });
  }

  function countUp(from) {
    const shown = byId("score");
    const to = Number(shown.textContent);
    if (to <= from || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const start = performance.now();
    (function step() {
      const done = Math.min(1, (performance.now() - start) / 350);
      shown.textContent = Math.round(from + (to - from) * done);
      if (done < 1) requestAnimationFrame(step);
    })();
  }

  for (const failure of ["htmx:sendError", "htmx:sendAbort", "htmx:timeout", "htmx:responseError"]) {
    document.addEventListener(failure, (event) => move && isMove(event) && showFailure(event.detail.xhr));
  }

  // Logging in to the admin in another tab outdates the page's CSRF token. The refusal carries a current one.
  function renewToken(answer) {
    const fresh = answer.querySelector(TOKEN);
    if (fresh) document.querySelectorAll(TOKEN).forEach((field) => (field.value = fresh.value));
    return fresh;
  }

  function showFailure(xhr) {
    showUnderWay(false);
    [failed, move] = [{ ...move, thenRoll: false }, null];
    const answer = new DOMParser().parseFromString(xhr.responseText, "text/html");
    if (xhr.status === 403 && !failed.renewed && renewToken(answer)) {
      failed.renewed = true;
      return setTimeout(retry);
    }
    const note = byId("failure").content.firstElementChild.cloneNode(true);
    const cause = answer.querySelector("[role=alert]");
    if (cause) note.firstChild.textContent = cause.textContent;
    note.setAttribute("role", "alert");
    byId("say").querySelector(":scope > p").replaceWith(note);
    if (failed.hadFocus && !byId("game").contains(document.activeElement)) byId("retry").focus();
  }
})();
