// Telling what has just appeared: with a chime, aloud, and to a screen reader.
import { chime } from "./chimes.js";
import { isOn } from "../switches.js";
import { speak } from "../../parts/voice.js";

const tellable = () => [...document.querySelectorAll("#live :is([data-speak], [data-chime])")];
const known = new WeakSet(tellable());

/** Return what has been drawn since this was last asked. */
export function takeNews() {
  const news = tellable().filter((element) => !known.has(element));
  for (const element of news) known.add(element);
  return news;
}

/** Returns a promise for when the voice is done. `data-aloud` is a shorter way to say it. */
export function tell(element, mayUseVoice = true) {
  const { speak: text, aloud = text, chime: notes } = element.dataset;
  if (notes && isOn("sounds")) chime(Number(notes));
  if (!text) return;
  const announcer = document.getElementById("announcer");
  announcer.append(Object.assign(document.createElement("p"), { textContent: text }));
  if (announcer.children.length > 12) announcer.firstChild.remove();
  if (mayUseVoice && isOn("read-aloud")) return speak(aloud);
}
