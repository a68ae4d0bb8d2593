// The tap guard. A tap counts only if the same control, meaning the same, has been under the finger
// for a moment, and only once in that moment. A dial's arrows (`data-clicks`) may be tapped at any speed.
// This is no module, since a module would run only after the page's links can be tapped.
"use strict";
{
  const SETTLE_MS = 400;
  const settleMs = () => window.settleMs ?? SETTLE_MS; // scripted players set it to 0
  const CONTROLS = "button, a[href], summary, [role=slider], [type=file], [type=checkbox]";
  const ABSENT = { meaning: null };

  let known = new WeakMap(); // from a control to how it is `now`, and how it lately `was`
  let last = null; // the last tap that counted

  /** Return where this window is, so that a control moves when the frame round it does. */
  const origin = () => window.frameElement?.getBoundingClientRect() ?? { x: 0, y: 0 };

  function stateOf(control, from, dialog) {
    const { x, y, width, height } = control.getBoundingClientRect();
    if (!width || control.disabled || dialog?.contains(control) === false) return ABSENT;
    const { post, fields, opens } = control.dataset;
    const words = control.getAttribute("aria-label") ?? control.textContent;
    return { meaning: [words, post, fields, opens, control.href].join("\n"), x: x + from.x, y: y + from.y, width, height };
  }

  /** Note how every control is. What the player moved, as by scrolling, does not count as a change. */
  function survey(isSurprise) {
    const [until, from, dialog] = [performance.now(), origin(), document.querySelector("dialog[open]")];
    for (const control of document.querySelectorAll(CONTROLS)) {
      const now = stateOf(control, from, dialog);
      const { now: before, was } = known.get(control) ?? { now: ABSENT, was: [] };
      const hasMoved = Object.keys(now).some((name) => now[name] !== before[name]);
      const lately = was.filter((state) => until - state.until < 10 * settleMs()); // a tap may be heard late
      if (isSurprise ? hasMoved : now.meaning !== before.meaning) lately.push({ ...before, until });
      known.set(control, { now, was: lately });
    }
    for (const frame of document.querySelectorAll("iframe")) {
      frame.contentWindow?.dispatchEvent(new CustomEvent("framemoved", { detail: isSurprise }));
    }
  }

  const isByPointer = (event) => event.type === "pointerdown" || event.detail > 0;

  function hasSettled(control, event) {
    if (!known.has(control)) return false;
    const { now, was } = known.get(control);
    const [x, y] = [event.clientX + origin().x, event.clientY + origin().y];
    const isUnder = (box) => x >= box.x - 1 && x <= box.x + box.width + 1 && y >= box.y - 1 && y <= box.y + box.height + 1;
    return was
      .filter(({ until }) => event.timeStamp - until < settleMs())
      .every((state) => state.meaning === now.meaning && (!isByPointer(event) || isUnder(state)));
  }

  /** The focus may have been moved on by the first press, so a quick second press is ignored. */
  function isEcho(control, event) {
    if (!last || event.timeStamp - last.at >= settleMs()) return false;
    return isByPointer(event) ? control === last.control : !last.isByPointer;
  }

  function ignore(event) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }

  function guard(type, judge) {
    addEventListener(type, (event) => settleMs() && judge(event.target.closest?.(CONTROLS), event), true);
  }

  guard("click", (control, event) => {
    if (!control) return;
    if (!hasSettled(control, event) || isEcho(control, event)) return ignore(event);
    last = "clicks" in control.dataset ? null : { control, at: event.timeStamp, isByPointer: isByPointer(event) };
  });
  // A dial is pressed and dragged without a click.
  guard("pointerdown", (control, event) => control && !hasSettled(control, event) && event.stopImmediatePropagation());
  guard("keydown", (control, event) => {
    if (event.key !== "Enter" && event.key !== " ") last = null;
    else if (isEcho(control, event) || (control && event.repeat)) ignore(event);
  });

  new MutationObserver(() => survey(true)).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const type of ["scroll", "load", "animationend"]) document.addEventListener(type, () => survey(false), true);
  document.fonts.addEventListener("loadingdone", () => survey(false));
  addEventListener("resize", () => survey(false));
  addEventListener("framemoved", (event) => survey(event.detail));
  addEventListener("pageshow", (event) => {
    if (!event.persisted) return;
    known = new WeakMap();
    survey(true);
  });
}
