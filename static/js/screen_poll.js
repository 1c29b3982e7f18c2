// Loads the page again when it would show something else. That serves a TV that waits to be paired,
// and one whose browser is too old for the live board. So this is no module.
{
  const EVERY_MS = 2000;
  const PATIENCE_MS = 8000;
  const showing = `data-showing="${document.querySelector("main").dataset.showing}"`;

  const look = () => {
    if ("customElements" in window && customElements.get("live-board")) return;
    const request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.timeout = PATIENCE_MS;
    request.onloadend = () => {
      const answered = [200, 403, 404].indexOf(request.status) >= 0;
      if (answered && request.responseText.indexOf(showing) < 0) location.reload();
      else setTimeout(look, EVERY_MS);
    };
    request.send();
  };

  setTimeout(look, EVERY_MS);
}
