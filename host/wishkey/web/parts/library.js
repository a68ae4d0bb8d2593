// The decks and the history: redrawing after each change, and importing a deck.
import { redraw } from "../plumbing/live.js";
import { request, submit } from "../plumbing/request.js";
import { toast, words } from "../plumbing/toast.js";

const IMPORT_MS = 120_000; // the largest deck, on a slow laptop

async function refresh() {
  const response = await request(location.href);
  if (!response) return toast(words("unanswered"));
  const page = new DOMParser().parseFromString(response.text, "text/html");
  const drawn = page.getElementById("live");
  if (!drawn) return location.reload();
  document.querySelector(".page-words").replaceWith(page.querySelector(".page-words"));
  redraw(drawn);
}

document.addEventListener("accepted", async ({ target }) => {
  if ("clears" in target.dataset) target.elements.text.value = "";
  const announcer = document.getElementById("announcer");
  announcer.textContent = "";
  await refresh();
  announcer.textContent = words("saved");
});

/** Say how an import went. It stays up, since a message may name a row to go and mend. */
function report(isGood, message, warnings = []) {
  const line = (tag, textContent, className = "") => Object.assign(document.createElement(tag), { textContent, className });
  const list = line("ul", "", "aside");
  list.append(...warnings.map((warning) => line("li", warning)));
  document.getElementById("report").replaceChildren(line("p", message, isGood ? "notice" : "notice bad"), list);
}

async function importDeck(body, file = "") {
  const answer = await submit(`/decks/import?${new URLSearchParams({ file })}`, body, IMPORT_MS);
  const { ok, message, warnings } = answer ?? { ok: false, message: words("unanswered") };
  if (ok) await refresh();
  report(ok, message, warnings);
  return ok;
}

document.getElementById("file")?.addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  // One byte past the limit is enough to be refused.
  if (file) await importDeck(file.slice(0, Number(target.dataset.most) + 1), file.name);
  target.value = ""; // so that the same file can be picked again once it is mended
});

document.getElementById("paste")?.addEventListener("submit", async (event) => {
  event.preventDefault();
  const form = event.target;
  if (form.hasAttribute("aria-busy")) return; // a large deck takes longer than the tap guard waits
  form.setAttribute("aria-busy", true);
  if (await importDeck(form.elements.text.value)) form.reset();
  form.removeAttribute("aria-busy");
});
