// A page that follows the HTML sent over its WebSocket.
import { isWriting } from "./boxes.js";
import { holdFocus } from "./focus.js";
import { connect } from "./socket.js";
import { showToast } from "./toast.js";

// A browser never asks again for a picture that failed, as when the Wi-Fi dropped.
const failed = [];
addEventListener("error", ({ target }) => target.nodeName === "IMG" && failed.push(target), true);

/**
 * Keep `#live` equal to what the server draws, and call `onDrawn` after each change.
 * `pace` is handed each drawing, and a function that puts one on the screen.
 */
export function follow(path, onDrawn, pace = (model, draw) => draw(model)) {
  function draw(model) {
    redraw(model);
    onDrawn();
  }
  onDrawn();
  const send = connect(path, (html) => {
    for (const image of failed.splice(0)) if (image.isConnected) image.src = image.getAttribute("src");
    const drawn = document.createElement("template");
    drawn.innerHTML = html;
    pace(drawn.content, draw);
  });
  document.addEventListener("writing", () => send({ writing: isWriting() })); // also after each drawing, so a new socket hears it
  return send;
}

/** Make what is in `#live` equal to what is in `model`. */
export function redraw(model) {
  const root = document.getElementById("live");
  // The toast may have been moved into a dialog, which is about to be redrawn.
  if (root.querySelector("#toast")) document.body.append(document.getElementById("toast"));
  const restoreFocus = holdFocus();
  morphChildren(root, model);
  restoreFocus();
  const { lang } = root.querySelector("header");
  if (document.documentElement.lang !== lang) document.documentElement.lang = lang; // setting it restyles the whole page
  showToast();
  document.dispatchEvent(new Event("drawn"));
}

// Changing only what differs keeps focus, typing, open dialogs, frames and running animations.
// An element with an id is the same element for as long as that id is drawn.
// A last child with `data-unmanaged` is a script's own, and stays.
function morphChildren(parent, model) {
  dropStaleTranslations(parent, model);
  const ids = new Set([...model.children].map((child) => child.id));
  for (const child of [...parent.children]) if (child.id && !ids.has(child.id)) child.remove();
  let old = parent.firstChild;
  for (const wanted of [...model.childNodes]) {
    const same = findMatch(old, wanted);
    if (!same) {
      parent.insertBefore(wanted, old);
      continue;
    }
    // Moving a frame would reload it, so whatever stands before the match goes instead.
    while (old !== same) old = removed(old);
    morph(same, wanted);
    old = same.nextSibling;
  }
  while (old) old = old.dataset?.unmanaged === undefined ? removed(old) : old.nextSibling;
}

// A browser that translates the page puts a <font> in the place of each text.
const isTranslation = (node) => node.nodeName === "FONT";
const kindOf = (node) => (isTranslation(node) ? "#text" : node.nodeName);
const outlines = new WeakMap(); // from an element to its children as they were last drawn

function dropStaleTranslations(parent, model) {
  const outline = [...model.childNodes].map((node) => node.nodeValue ?? node.nodeName + node.id).join("\0");
  if (outlines.get(parent) !== outline) for (const font of [...parent.children].filter(isTranslation)) font.replaceWith("");
  outlines.set(parent, outline);
}

function findMatch(from, wanted) {
  if (!wanted.id) return from && !from.id && kindOf(from) === wanted.nodeName ? from : null;
  for (let node = from; node; node = node.nextSibling) if (node.id === wanted.id) return node;
  return null;
}

function removed(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}

const BROWSERS_OWN = ["open", "aria-pressed", "aria-busy", "aria-invalid", "data-saved", "data-unsaved", "data-due"];

function morph(node, wanted) {
  if (isTranslation(node)) return;
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.nodeValue !== wanted.nodeValue) node.nodeValue = wanted.nodeValue;
    return;
  }
  if ("keep" in node.dataset && "keep" in wanted.dataset) return;
  if (node.nodeName === "INPUT" && node.defaultValue !== wanted.defaultValue) {
    const isTyping = node === document.activeElement && node.value !== node.defaultValue;
    if (!isTyping) node.value = wanted.defaultValue;
  }
  if (node.nodeName === "OPTION" && node.defaultSelected !== wanted.defaultSelected) {
    node.selected = wanted.defaultSelected;
  }
  for (const name of node.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !BROWSERS_OWN.includes(name)) node.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }
  morphChildren(node, wanted);
}
