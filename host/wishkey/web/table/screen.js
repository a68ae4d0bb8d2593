// The screen that a room looks at: filling it, fitting on it, and keeping it awake.

const root = document.documentElement;
const SIZES = [1, 0.95, 0.9, 0.85, 0.8, 0.75];
const SQUEEZES = [1, 0.92, 0.84, 0.76, 0.68];
const isWide = matchMedia("(min-width: 60rem)"); // a narrow or zoomed page is held, and scrolled

/** Set a property to the first of `values` that fits, or else to the last. Return whether one did. */
const shrink = (property, values, fits) => values.some((value) => (root.style.setProperty(property, value), !isWide.matches || fits()));

/** The stage does not grow with what is on it, so the page's height says nothing of that. */
const stageFits = () => [...document.querySelectorAll("#stage > *")].every((part) => part.offsetHeight <= part.parentElement.clientHeight + 1);

/** Nobody scrolls from across the room, so a full stage gets smaller cards, and a page that is too tall smaller type. */
export function fit() {
  shrink("--fit", SIZES, () => shrink("--squeeze", SQUEEZES, stageFits) && root.scrollHeight <= root.clientHeight);
}
addEventListener("resize", fit);
document.addEventListener("toggle", fit, true);
document.fonts.addEventListener("loadingdone", fit);

const showFullScreen = () => document.getElementById("full-screen").setAttribute("aria-pressed", Boolean(document.fullscreenElement));
document.body.classList.toggle("windowed", !document.fullscreenEnabled);
document.addEventListener("fullscreenchange", showFullScreen);
document.addEventListener("click", ({ target }) => {
  if (target.closest("#full-screen")) document.fullscreenElement ? document.exitFullscreen() : root.requestFullscreen();
});
showFullScreen();

/** Plain HTTP, as on a TV, has no wake lock. Chromium also stays awake while it shows a video. */
async function playBlankVideo() {
  const canvas = Object.assign(document.createElement("canvas"), { width: 2, height: 2 });
  const video = Object.assign(document.createElement("video"), { id: "awake", muted: true, playsInline: true, ariaHidden: true });
  video.srcObject = canvas.captureStream();
  canvas.getContext("2d").fillRect(0, 0, 2, 2);
  document.body.prepend(video);
  video.play().catch(() => {});
  return { release: () => video.remove() };
}

let lock = null; // a promise of one

/** With keys and phones nobody touches this screen for a whole game. */
export function stayAwakeInGame() {
  const isWanted = !document.hidden && !["lobby", "end"].includes(document.getElementById("table").dataset.phase);
  if (isWanted) lock ??= (navigator.wakeLock?.request("screen") ?? playBlankVideo()).catch(() => null);
  else {
    lock?.then((held) => held?.release());
    lock = null;
  }
}
document.addEventListener("visibilitychange", stayAwakeInGame); // a hidden page loses its lock
