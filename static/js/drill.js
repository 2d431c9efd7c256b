// Puts a drill's ticked dice into the address that a change of language comes back to.
document.getElementById("language").addEventListener("submit", ({ target }) => {
  const fields = new URLSearchParams(new FormData(document.getElementById("roll-form")));
  fields.delete("csrfmiddlewaretoken");
  target.elements.next.value = `${target.elements.next.value.split("?")[0]}?${fields}`;
});
