// Links with `download` are fetched here. Left to the browser, one that fails is cancelled without its reason.
import { toast, words } from "./toast.js";

const KEPT_MS = 60_000; // the browser reads the file after the click, and does not say when

function save(file, disposition) {
  const [, name] = disposition.match(/filename\*?=(?:UTF-8''|")([^"]*)/i);
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: decodeURIComponent(name) }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** There is no time limit, since a large deck takes minutes to print. */
async function download(address) {
  const response = await fetch(address, { headers: { Accept: "application/json" } });
  if (response.ok) save(await response.blob(), response.headers.get("Content-Disposition"));
  else toast((await response.json()).message);
}

document.addEventListener("click", async (event) => {
  const link = event.target.closest("a[download]");
  if (!link) return;
  event.preventDefault();
  if (link.hasAttribute("aria-busy")) return;
  link.setAttribute("aria-busy", true);
  toast("");
  await download(link.href).catch(() => toast(words("unanswered")));
  link.removeAttribute("aria-busy");
});
