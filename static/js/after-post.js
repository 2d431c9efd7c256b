// Back or Reload to the answer to a form would get the browser's question about sending it again.
// Replacing its entry in the history makes that a plain visit to a page of the site.
history.replaceState(null, "", document.currentScript.dataset.address);
