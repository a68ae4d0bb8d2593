// A page can be typed in before its modules listen. They are told of it once they do.
"use strict";
{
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
