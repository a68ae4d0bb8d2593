// The table page's switches, and keeping the two that make sound able to.
import { chimesNeedClick, wakeChimes } from "./sound/chimes.js";
import { localStore } from "../framework/storage.js";
import { toast } from "../framework/toast.js";
import { canSpeak, hasVoice, hush, wakeVoice } from "../parts/voice.js";

const STARTING_MS = 500; // that sound may take to start, before the page asks for a click
let askTimer;

export const isOn = (name) => (localStore.get(name) ?? (name === "sounds" && "on")) === "on";

export function showSwitches() {
  for (const button of document.querySelectorAll("[data-switch]")) button.setAttribute("aria-pressed", isOn(button.id));
}

// With real keys or phones nobody touches the laptop, so the page has to ask.
function askForClickIfMuted() {
  const isMuted = () => (isOn("sounds") && chimesNeedClick()) || (isOn("read-aloud") && !canSpeak());
  const show = () => document.body.classList.toggle("muted", isMuted());
  clearTimeout(askTimer);
  askTimer = setTimeout(show, STARTING_MS);
}

function wakeSounds(event) {
  if (isOn("sounds")) wakeChimes(askForClickIfMuted, event?.type === "click");
  askForClickIfMuted();
}

function onGesture(event) {
  if (isOn("read-aloud")) wakeVoice();
  wakeSounds(event);
}

/** Let each gesture in a window wake the sound. A frame's gestures never reach the page round it. */
export function wakeOnGestures(target) {
  for (const name of ["click", "keydown"]) target.addEventListener(name, onGesture);
}

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-switch]");
  if (!button) return;
  const { noVoice } = button.dataset;
  if (noVoice && !isOn(button.id) && !hasVoice()) return toast(noVoice);
  localStore.set(button.id, isOn(button.id) ? "off" : "on");
  if (!isOn("read-aloud")) hush();
  showSwitches();
});
document.addEventListener("visibilitychange", wakeSounds);
wakeOnGestures(window); // which hears a click after the switch has
askForClickIfMuted();
