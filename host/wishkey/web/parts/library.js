// The decks and the history: redrawing after each change, and uploading a deck or a backup.
import { redraw } from "../framework/live.js";
import { request, submit } from "../framework/request.js";
import { sessionStore } from "../framework/storage.js";
import { toast, words } from "../framework/toast.js";

const UPLOAD_MS = 120_000; // the largest deck, on a slow laptop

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
  if (!document.getElementById("preview")) announcer.textContent = words("saved");
});

let isReading = false; // a large deck takes longer than the tap guard waits

/** Go to the page that shows what was sent, or say why not. That stays up, since it may name a row to fix. */
async function upload(address, body) {
  if (isReading) return;
  isReading = true;
  const answer = await submit(address, body, UPLOAD_MS);
  isReading = false;
  const report = document.getElementById("report");
  report.replaceChildren();
  if (answer?.go) return location.assign(answer.go);
  const textContent = answer?.message ?? words("unanswered");
  report.append(Object.assign(document.createElement("p"), { textContent, className: "notice bad" }));
  report.scrollIntoView({ block: "nearest" });
}

const preview = (body, query = {}) => upload(`/decks/preview?${new URLSearchParams(query)}`, body);

document.querySelector("[type=file]")?.addEventListener("change", async ({ target }) => {
  const [file] = target.files;
  if (file && target.id === "backup-file") await upload("/restore", file);
  // One byte past the limit is enough to be refused.
  else if (file) await preview(file.slice(0, Number(target.dataset.most) + 1), { file: file.name });
  target.value = ""; // so that the same file can be picked again once it is fixed
});

// A pasted list is back in its box after Cancel, so that it can be corrected.
const paste = document.getElementById("paste");
if (new URLSearchParams(location.search).has("added")) sessionStore.set("pasted", "");
if (paste) paste.elements.text.value ||= sessionStore.get("pasted") ?? "";
paste?.addEventListener("submit", (event) => {
  event.preventDefault();
  sessionStore.set("pasted", paste.elements.text.value);
  preview(paste.elements.text.value);
});

// A box for one wish would run several lines together.
document.addEventListener("paste", (event) => {
  const [text, deck] = [event.clipboardData.getData("text"), document.getElementById("editing")?.dataset.deck];
  if (!deck || event.target.name !== "text" || !/\S\s*[\r\n]\s*\S/.test(text)) return;
  event.preventDefault();
  preview(text, { deck, category: event.target.form.elements.category.value });
});

// Before downloads.js reads the link. It is set at each click, since a redraw puts the plain address back.
document.addEventListener("click", ({ target }) => {
  const link = target.closest("#also ~ a[href*='/print?']");
  if (!link) return;
  const address = new URL(link.href);
  const { value } = document.querySelector("#also select");
  if (value) address.searchParams.set("also", value);
  else address.searchParams.delete("also");
  link.href = address.pathname + address.search;
}, true);

// A page that is gone back to may show a preview that has since been added.
addEventListener("pageshow", ({ persisted }) => persisted && refresh());
