// The keys page: following the set-up job, focusing its latest question, and picking a network.
import { follow } from "../framework/live.js";

let state = document.getElementById("job")?.dataset.state;

follow(`/keys/live${location.search}`, () => {
  const before = state;
  state = document.getElementById("job")?.dataset.state;
  if (state !== before) document.getElementById("job-title")?.focus();
});

document.addEventListener("click", ({ target }) => {
  if (target.id === "show-password") target.form.elements.password.type = target.checked ? "text" : "password";
  const button = target.closest("[data-network]");
  if (!button) return;
  button.form.elements.network.value = JSON.parse(button.dataset.network);
  button.form.elements.password.focus();
});
