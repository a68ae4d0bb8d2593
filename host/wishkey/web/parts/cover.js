// The cover of a seat that is open in a window of its own, on a laptop that others share.
import { words } from "../framework/toast.js";

const cover = document.getElementById("cover");
const isShared = new URLSearchParams(location.search).has("covered");
let secret = null; // not known yet

function setCovered(isCovered) {
  document.documentElement.classList.toggle("covered", isCovered);
  cover.hidden = !isCovered;
}

/** Cover the seat when its secret is sent, and before its next one is seen. */
export function coverOnNewSecret(now, label) {
  if (!isShared) return;
  cover.querySelector(".lead").textContent = words("covered");
  cover.querySelector("button").textContent = label;
  if (now !== secret) setCovered(Boolean(now || secret));
  secret = now;
}

const coverIfSecret = () => secret && setCovered(true);
addEventListener("blur", coverIfSecret);
for (const type of ["visibilitychange", "disconnected"]) document.addEventListener(type, coverIfSecret);
cover.querySelector("button").addEventListener("click", () => setCovered(false));
