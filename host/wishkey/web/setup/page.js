// The page of keys: following the set-up, and keeping the keyboard at its latest question.
import { follow } from "../plumbing/live.js";

let state = document.getElementById("visit")?.dataset.state;

follow("/keys/live", () => {
  const before = state;
  state = document.getElementById("visit")?.dataset.state;
  if (state !== before) document.getElementById("visit-title")?.focus();
});
