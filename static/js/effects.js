// What a move looks like: dice tumble through faces, points fly to the score, and a rare feat gets confetti.
// Nothing here takes input or waits for anything. With reduced motion, none of it runs.
(() => {
  const FACE_EVERY_MS = 90;
  const FLIGHT_MS = 450;
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const random = (from, to) => from + Math.random() * (to - from);

  // The layer lies outside #game, so the next move does not cut an effect short.
  const layer = Object.assign(document.createElement("div"), { className: "effects" });
  layer.setAttribute("aria-hidden", true);
  document.body.append(layer);

  function centreOf(element) {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  }

  function launch(tag, text, { x, y }, keyframes, timing) {
    const piece = Object.assign(document.createElement(tag), { textContent: text });
    Object.assign(piece.style, { left: `${x}px`, top: `${y}px` });
    layer.append(piece);
    piece.animate(keyframes, timing).onfinish = () => piece.remove();
  }

  // Only the picture changes. The die's marks and its label keep the face that the server gave.
  let tumbling = null;
  const showFace = (die, face) => die.firstElementChild.setAttribute("href", `#face${face}`);

  function turnFlyingDice() {
    for (const die of document.querySelectorAll(".flying .die")) {
      const shown = Number(die.firstElementChild.getAttribute("href").at(-1));
      showFace(die, ((shown + Math.floor(random(0, 5))) % 6) + 1);
    }
  }

  function land() {
    clearInterval(tumbling);
    document.querySelectorAll("#game [data-die]").forEach((die) => showFace(die, die.dataset.die));
  }

  function carryToScore(points) {
    const [taken, score] = [document.querySelector(".taken b"), document.getElementById("score")];
    if (!taken) return;
    const [from, to] = [centreOf(taken), centreOf(score)];
    const arrived = { transform: `translate(${to.x - from.x}px, ${to.y - from.y}px) scale(.6)`, opacity: 0.4 };
    launch("b", `+${points}`, from, [arrived], { duration: FLIGHT_MS, easing: "cubic-bezier(.5, 0, .7, 1)" });
    score.animate([{ scale: 1.3, offset: 0.4 }], { duration: 300, delay: FLIGHT_MS - 80 });
    countUp(score, points);
  }

  function countUp(score, points) {
    const [total, start] = [Number(score.textContent), performance.now()];
    (function step() {
      const left = Math.max(0, 1 - (performance.now() - start) / FLIGHT_MS);
      score.textContent = Math.round(total - points * left);
      if (left) requestAnimationFrame(step);
    })();
  }

  function throwConfetti(from) {
    const at = (x, y, turns) => `translate(${x}px, ${y}px) rotate(${turns}turn)`;
    for (let count = 0; count < 48; count++) {
      const [x, y, turns] = [random(-240, 240), random(-150, 60), random(-2, 2)];
      const path = [
        { transform: at(0, 0, 0), easing: "ease-out" },
        { transform: at(x * 0.8, y, turns / 2), opacity: 1, offset: 0.3, easing: "ease-in" },
        { transform: at(x, y + 380, turns * 2), opacity: 0 },
      ];
      launch("i", "", from, path, random(1100, 1800));
    }
  }

  document.addEventListener("move:sent", () => {
    clearInterval(tumbling);
    if (!calm.matches) tumbling = setInterval(turnFlyingDice, FACE_EVERY_MS);
  });
  document.addEventListener("move:failed", land);
  document.addEventListener("move:answered", ({ detail: { counted, points } }) => {
    land();
    if (calm.matches || !counted) return;
    if (points) carryToScore(points);
    const feat = document.querySelector("#game :is(.cheer, .triumph)");
    if (feat) throwConfetti(centreOf(feat));
  });
})();
