// Telling what has just appeared: with a chime, aloud, and to a screen reader.
import { chime } from "./chimes.js";
import { isOn } from "../switches.js";
import { speak } from "../../parts/voice.js";

const tellable = () => [...document.querySelectorAll("#live :is([data-speak], [data-sound])")];
const known = new WeakSet(tellable());

/** Return what has been drawn since this was last asked. */
export function takeNews() {
  const news = tellable().filter((element) => !known.has(element));
  for (const element of news) known.add(element);
  return news;
}

/** Tell an element's `dataset`, and return a promise for when the voice is done. `aloud` is a shorter way to say it. */
export function tell({ speak: text, aloud = text, sound }, mayUseVoice = true) {
  if (sound && isOn("sounds")) chime(sound);
  if (!text) return;
  const announcer = document.getElementById("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (announcer.children.length > 12) announcer.firstChild.remove();
  if (mayUseVoice && isOn("read-aloud")) return speak(aloud);
}
