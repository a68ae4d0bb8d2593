// Text whose box was taken away before it was saved. It is kept in this tab, and its writer is told.
import { sessionStore } from "./storage.js";
import { words } from "./toast.js";

const keyOf = ({ dataset }) => ["late", dataset.post, dataset.fields, dataset.writer].join(" ");
const boxIn = (form) => form.querySelector("input");

/** Say something until it is clicked away: whoever is typing looks at the keys. */
function tell(message) {
  const notice = Object.assign(document.createElement("p"), { className: "notice late", textContent: message });
  const button = Object.assign(document.createElement("button"), { className: "small", textContent: words("understood") });
  notice.setAttribute("role", "alert");
  button.addEventListener("click", () => notice.remove());
  notice.append(button);
  document.body.prepend(notice);
}

/** Words go back into their box, and may be secret. Stars belong to a round that is over, so they are quoted. */
export function keepLate(form) {
  if (boxIn(form).type !== "number") {
    sessionStore.set(keyOf(form), boxIn(form).value);
    return tell(`${words("overtaken")} ${words("kept")}`);
  }
  const stars = [...form.querySelectorAll("label")].map((label) => `${label.textContent.trim()} ${(label.querySelector("input") ?? boxIn(form)).value}★`);
  tell(`${words("overtaken")} ${words("lateStars")} ${stars.join(", ")}`);
}

/** Put kept text back into a form, and return whether there was any. */
export function restoreLate(form) {
  const text = sessionStore.get(keyOf(form));
  if (text) boxIn(form).value = text;
  return Boolean(text);
}

/** Stop keeping a form's text, and return whether there was any. */
export function dropLate(form) {
  const text = sessionStore.get(keyOf(form));
  if (text) sessionStore.set(keyOf(form), "");
  return Boolean(text);
}
