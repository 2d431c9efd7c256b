// "Check these dice": the commitment and every roll, worked out again in the browser.
(() => {
  const hex = (buffer) => [...new Uint8Array(buffer)].map((byte) => byte.toString(16).padStart(2, "0")).join("");

  // The seal proves something only if it was seen before the game ended, so the browser keeps the latest ones.
  const KEPT_SEALS = 100;
  const witnessed = (() => {
    const { status, commitment } = document.getElementById("game").dataset;
    const game = location.pathname.split("/")[2];
    const seals = new Map(status === "playing" ? [[game, commitment]] : []);
    try {
      for (const [slug, seal] of JSON.parse(localStorage.seals ?? "[]")) seals.set(slug, seal);
      localStorage.seals = JSON.stringify([...seals].slice(0, KEPT_SEALS));
    } catch {
      // Storage is blocked, so only this page remembers.
    }
    return seals.get(game);
  })();

  async function thrown(key, number) {
    const digest = BigInt(`0x${hex(await crypto.subtle.sign("HMAC", key, new TextEncoder().encode(number)))}`);
    return [0n, 1n, 2n, 3n, 4n, 5n].map((position) => Number((digest / 6n ** position) % 6n) + 1);
  }

  // Each result is held against the record and also against what this page shows.
  async function check(record, words) {
    const secret = Uint8Array.from(record.secret.match(/../g), (pair) => parseInt(pair, 16));
    const seal = hex(await crypto.subtle.digest("SHA-256", secret));
    const claims = [record.commitment, document.getElementById("game").dataset.commitment, witnessed ?? seal];
    const sealed = claims.every((claim) => claim === seal);
    const results = [[`${words.seal} ${seal.slice(0, 8)}…`, sealed]];
    const key = await crypto.subtle.importKey("raw", secret, { name: "HMAC", hash: "SHA-256" }, false, ["sign"]);
    const shown = [...document.querySelectorAll("[data-faces]")].map((row) => row.dataset.faces);
    let dice = [];
    for (let index = 0; index < Math.max(shown.length, record.rolls.length); index++) {
      const roll = record.rolls[index] ?? { held: [], dice: [] };
      dice = (await thrown(key, index + 1)).map((face, at) => (roll.held.includes(at) ? dice[at] : face));
      const holds = dice.join() === roll.dice.join() && dice.join("") === shown[index];
      results.push([`${words.roll} ${index + 1}: ${dice.join(" ")}`, holds]);
    }
    return results;
  }

  async function verdictOf(proof, list) {
    if (!crypto.subtle) return "unable";
    const record = await fetch(proof.dataset.record).then((answer) => answer.json()).catch(() => null);
    if (!record) return "offline";
    const results = await check(record, list.dataset).catch(() => [[list.dataset.seal, false]]);
    list.replaceChildren(...results.map(([what, holds]) => {
      const item = document.createElement("li");
      item.dataset.holds = holds;
      item.textContent = `${holds ? "✓" : "✗"} ${what} – ${holds ? list.dataset.holds : list.dataset.fails}`;
      return item;
    }));
    if (!results.every(([, holds]) => holds)) return "fails";
    return witnessed ? "holds" : "unwitnessed";
  }

  document.addEventListener("click", async ({ target }) => {
    if (!target.closest("#check-dice")) return;
    const proof = document.getElementById("proof");
    const verdict = await verdictOf(proof, document.getElementById("checks"));
    for (const line of proof.querySelectorAll("[data-verdict]")) line.hidden = line.dataset.verdict !== verdict;
  });
})();
