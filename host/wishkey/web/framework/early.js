// What cannot wait for the modules. A page can be typed in before they listen, and they are told once they do.
"use strict";
{
  // A seat's own window is covered before anything is painted. See cover.js.
  document.documentElement.classList.toggle("covered", new URLSearchParams(location.search).has("covered"));
  document.documentElement.classList.toggle("framed", Boolean(window.frameElement));

  const early = [];
  const loading = new AbortController();

  function note(event) {
    if (event.type === "submit") event.preventDefault();
    early.push(event);
  }

  for (const type of ["input", "change", "submit"]) addEventListener(type, note, { capture: true, signal: loading.signal });
  addEventListener("DOMContentLoaded", () => {
    loading.abort();
    for (const { type, target } of early) {
      if (type === "submit") target.requestSubmit();
      else target.dispatchEvent(new Event(type, { bubbles: true }));
    }
  });
}
