// The host's desk is covered until it is opened, and again whenever it is left.
import { follow } from "../framework/live.js";

const cover = document.getElementById("cover");

function setCovered(isCovered) {
  document.documentElement.classList.toggle("covered", isCovered);
  cover.hidden = !isCovered;
}

cover.querySelector("button").addEventListener("click", () => setCovered(false));
for (const type of ["visibilitychange", "disconnected"]) document.addEventListener(type, () => setCovered(true));
follow("/host/live", () => {});
