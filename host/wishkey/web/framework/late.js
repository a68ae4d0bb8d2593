// Text whose box was taken away before it was saved. It is kept in this tab, and its writer is told.
import { sessionStore } from "./storage.js";
import { words } from "./toast.js";

const keyOf = ({ dataset }) => ["late", dataset.post, dataset.fields, dataset.writer].join(" ");
const boxIn = (form) => form.querySelector("input");

const notices = new Map(); // from a form's key to its notice, and what words it
document.addEventListener("drawn", () => notices.forEach(({ reword }) => reword())); // in a new language

function takeDown(key) {
  notices.get(key)?.notice.remove();
  notices.delete(key);
}

/** Say something until it is clicked away: whoever is typing looks at the keys. */
function tell(key, message) {
  const notice = Object.assign(document.createElement("p"), { className: "notice late" });
  const button = Object.assign(document.createElement("button"), { className: "small" });
  let said;
  function reword() {
    if (said === message()) return;
    said = message();
    button.textContent = words("understood");
    notice.replaceChildren(said, button);
  }
  reword();
  takeDown(key);
  notices.set(key, { notice, reword });
  notice.setAttribute("role", "alert");
  button.addEventListener("click", () => takeDown(key));
  document.body.prepend(notice);
}

/** Words go back into their box, and may be secret. Stars belong to a round that is over, so they are quoted. */
export function keepLate(form) {
  if (boxIn(form).type !== "number") {
    sessionStore.set(keyOf(form), boxIn(form).value);
    return tell(keyOf(form), () => `${words("overtaken")} ${words("kept")}`);
  }
  const stars = [...form.querySelectorAll("label")].map((label) => `${label.textContent.trim()} ${(label.querySelector("input") ?? boxIn(form)).value}★`);
  tell(keyOf(form), () => `${words("overtaken")} ${words("lateStars")} ${stars.join(", ")}`);
}

/** Put kept text back into a form, and return whether there was any. */
export function restoreLate(form) {
  const text = sessionStore.get(keyOf(form));
  if (!text) return false;
  boxIn(form).value = text;
  if (form.offsetParent) takeDown(keyOf(form)); // the box is in sight, and says that it was kept
  return true;
}

/** Stop keeping a form's text, and return whether there was any. */
export function dropLate(form) {
  const text = sessionStore.get(keyOf(form));
  if (text) sessionStore.set(keyOf(form), "");
  return Boolean(text);
}
