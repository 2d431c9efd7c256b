// Makes an element match a fresh copy of it, keeping the nodes that stay. A plain swap would lose the focus,
// what is being typed, an open fold and a screen reader's place.

function morph(old, fresh) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const isTheReadersOwn = (name) => name === "open";
  for (const { name } of [...old.attributes]) {
    if (!fresh.hasAttribute(name) && !isTheReadersOwn(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isTheReadersOwn(name)) old.setAttribute(name, value);
  }
  morphChildren(old, fresh);
}

function morphChildren(old, fresh) {
  const keyOf = (node) => [node.nodeName, ...["id", "data-member", "name"].map((name) => node.getAttribute?.(name))]
    .concat(node.nodeName === "OPTION" ? node.value : [])
    .join();
  const spare = new Map();
  for (const node of old.childNodes) spare.set(keyOf(node), [...(spare.get(keyOf(node)) ?? []), node]);

  const wanted = [...fresh.childNodes].map((node) => {
    const match = spare.get(keyOf(node))?.shift();
    if (match) morph(match, node);
    return match ?? node;
  });
  // Not node.remove(), which on a form may be a field of that name.
  for (const node of [...spare.values()].flat()) old.removeChild(node);

  // A node that is moved loses the focus, so the others move around the one that has it.
  const focused = wanted.find((node) => node.contains(document.activeElement));
  let next = null;
  for (const node of wanted.reverse()) {
    const isInPlace = node.parentNode === old && node.nextSibling === next;
    if (!isInPlace && node !== focused) old.insertBefore(node, next);
    next = node;
  }
}
