// Forms whose boxes show something that the laptop keeps. Each is saved and says so, or says why not.
// One with `data-on-change` is saved as it is left. Those with `data-together` wait for a Save, which takes them all.
import { dropLate, keepLate, restoreLate } from "./late.js";
import { dialogClosedBy, fieldsOf, inTurn, openDialog } from "./posting.js";
import { submit } from "./request.js";
import { toast, words } from "./toast.js";

export const BOXES = "form[data-on-change], form[data-together]";
const SAVED_MS = 2500;
const RETRY_MS = 2000;
const REDRAW_MS = 3000;
const TRIES = 8; // each is lost only to another player's entry

const unsaved = new Set();
const sending = new Set();
const timers = new WeakMap();

const boxesOf = (form) => [...form.querySelectorAll("[name]")];
const typed = (form) => JSON.stringify(boxesOf(form).map((box) => box.value));
const kept = (box) => (box.options ? ([...box.options].find((one) => one.defaultSelected) ?? box.options[0])?.value : box.defaultValue);
const isEdited = (form) => boxesOf(form).some((box) => box.value !== kept(box));
// Closing a dialog gives up what is unsaved in it, unless it has `data-needs-saving`.
const isPutAway = (form) => form.closest("dialog:not([open], [data-needs-saving])");

export const isWriting = () => [...unsaved].some((form) => isEdited(form) && !isPutAway(form));
const reportWriting = () => document.dispatchEvent(new Event("writing"));

/** Show a note on a form, or none. It is an attribute, which a redraw leaves alone. */
function mark(form, kind, note) {
  clearTimeout(timers.get(form));
  delete form.dataset.saved;
  delete form.dataset.unsaved;
  if (kind) form.dataset[kind] = note;
  for (const box of boxesOf(form)) {
    if (kind === "unsaved") box.setAttribute("aria-invalid", true);
    else box.removeAttribute("aria-invalid");
  }
}

function forget(form) {
  unsaved.delete(form);
  mark(form);
}

function refuse(form, reason) {
  const note = `${words("unsaved")} ${reason}`;
  mark(form, "unsaved", note);
  toast(reason);
  return false;
}

/** Let go of the forms that a redraw took away. One that is being sent may have gone by being accepted. */
function sweep() {
  for (const form of unsaved) {
    if (form.isConnected || sending.has(form)) continue;
    if (!form.querySelector("input")) toast(`${words("unsaved")} ${words("overtaken")}`);
    else if (isEdited(form)) keepLate(form);
    forget(form);
  }
  reportWriting();
}

/** Wait until a form that quotes a turn has been drawn with another. */
function nextTurn(form, fields) {
  return new Promise((resolve) => {
    const check = () => (!form.isConnected || form.dataset.fields !== fields) && done();
    const done = () => (document.removeEventListener("drawn", check), resolve());
    document.addEventListener("drawn", check);
    setTimeout(done, REDRAW_MS);
    check();
  });
}

/** Post a form. A number is meant whatever others have entered meanwhile, so a stale turn is renewed. */
async function put(form) {
  for (let tries = 1; ; tries++) {
    const [quoted, fields] = [form.dataset.fields, fieldsOf(form)];
    const answer = await submit(form.dataset.post, JSON.stringify(fields));
    const isStale = answer?.refused === "stale_turn";
    if ("turn" in fields && (answer?.ok || isStale)) await nextTurn(form, quoted);
    if (!isStale || !form.isConnected || form.dataset.fields === quoted || tries === TRIES) return answer;
  }
}

/** Resolve to whether the laptop has what the form shows. */
async function save(form) {
  if (!unsaved.has(form)) return true;
  sending.add(form);
  const isSaved = await send(form);
  sending.delete(form);
  sweep();
  return isSaved;
}

async function send(form) {
  const wrong = boxesOf(form).find((box) => box.type === "number" && !box.validity.valid);
  if (wrong) return isEdited(form) ? refuse(form, form.dataset.range) : (forget(form), true);

  const [sent, before] = [typed(form), boxesOf(form).map(kept).join()];
  const answer = await put(form);
  if (!answer) {
    mark(form, "unsaved", words("waiting"));
    timers.set(form, setTimeout(saveInTurn, RETRY_MS, form));
    return false;
  }
  if (!answer.ok) return refuse(form, answer.refused === "stale_turn" ? words("overtaken") : answer.message);
  toast("");
  if (typed(form) === sent) {
    unsaved.delete(form);
    if (boxesOf(form).map(kept).join() !== before) form.reset(); // to the laptop's own spelling
    mark(form, "saved", `✓ ${words("saved")}`);
    timers.set(form, setTimeout(mark, SAVED_MS, form));
  }
  form.dispatchEvent(new Event("accepted", { bubbles: true }));
  return true;
}

const saveInTurn = (form) => inTurn(form, () => save(form));

/** Save the boxes in a part of the page, and resolve to whether all could be. If not, go to the first. */
export async function saveAll(part) {
  const failed = [];
  for (const form of part.querySelectorAll(BOXES)) {
    if (!isPutAway(form) && !(await save(form))) failed.push(form);
  }
  if (!failed.length) return true;
  const closed = failed[0].closest("dialog:not([open])");
  if (closed) openDialog(closed);
  toast(failed[0].dataset.unsaved);
  boxesOf(failed[0])[0].focus();
  return false;
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest(BOXES);
  if (!form) return;
  unsaved.add(form);
  const wasKept = dropLate(form);
  if ("together" in form.dataset) mark(form, "unsaved", words("edited"));
  else if (wasKept || "saved" in form.dataset) mark(form);
  reportWriting();
});
new MutationObserver(reportWriting).observe(document.body, { subtree: true, attributeFilter: ["open"] });

document.addEventListener("change", ({ target }) => {
  const form = target.closest("form[data-on-change]");
  if (form) saveInTurn(form);
});

document.addEventListener("submit", ({ target: form }) => {
  if (dropLate(form)) unsaved.add(form);
  if ("onChange" in form.dataset) saveInTurn(form);
  if ("together" in form.dataset) inTurn(form, async () => (await saveAll(form.parentElement)) && dialogClosedBy(form)?.close());
});

let editedNote = words("edited");

document.addEventListener("drawn", () => {
  for (const { dataset } of unsaved) if (dataset.unsaved === editedNote) dataset.unsaved = words("edited"); // in a new language
  editedNote = words("edited");
  for (const form of unsaved) if ("unsaved" in form.dataset && !isEdited(form)) forget(form);
  sweep();
  for (const form of document.querySelectorAll(BOXES)) {
    if (unsaved.has(form)) continue;
    // Kept text may be half a wish, so it is not saved until its writer goes back to it.
    if (restoreLate(form)) mark(form, "unsaved", words("restored"));
    else if (isEdited(form)) form.reset();
  }
});
