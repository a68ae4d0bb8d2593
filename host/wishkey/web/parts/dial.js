// Operating a dial on screen: by wheel, by dragging round it, and from the keyboard.

const HOLD_MS = 600;
const WHEEL_CLICK = 40;
export const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

export function turnByWheel(element, turn) {
  let rolled = 0;
  const onWheel = (event) => {
    event.preventDefault();
    // A mouse wheel's notch is one click however large; a touchpad's small steps add up.
    rolled += event.deltaMode ? event.deltaY * WHEEL_CLICK : event.deltaY;
    if (Math.abs(rolled) < WHEEL_CLICK) return;
    turn(Math.sign(rolled));
    rolled = 0;
  };
  element.addEventListener("wheel", onWheel, { passive: false });
}

export function turnByDragging(element, degreesPerClick, turn) {
  let from = null;
  function angle({ clientX, clientY }) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const [across, down] = [clientX - x - width / 2, clientY - y - height / 2];
    // Near the middle a trembling finger would sweep through every angle.
    return Math.hypot(across, down) < width / 8 ? null : (Math.atan2(down, across) * 180) / Math.PI;
  }
  element.addEventListener("pointerdown", (event) => {
    element.setPointerCapture(event.pointerId);
    from = angle(event);
  });
  element.addEventListener("pointermove", (event) => {
    const to = element.hasPointerCapture(event.pointerId) ? angle(event) : null;
    if (to === null) return;
    from ??= to;
    const clicks = Math.trunc((((((to - from + 180) % 360) + 360) % 360) - 180) / degreesPerClick);
    from += clicks * degreesPerClick;
    if (clicks) turn(clicks);
  });
}

/** A switch that tells a press from a hold, as the key's own does. */
export function pushSwitch(send) {
  let timer = null;
  const cancel = () => (timer = clearTimeout(timer) ?? null);
  return {
    cancel,
    down() {
      timer = setTimeout(() => (cancel(), send({ gesture: "hold" })), HOLD_MS);
    },
    up() {
      if (timer !== null) send({ gesture: "press" });
      cancel();
    },
  };
}

/** Send gestures for keys typed anywhere on the page, unless a control has a use for them. */
export function gesturesByKeyboard(send, isActive = () => true) {
  const enter = pushSwitch(send);
  // A control that was clicked keeps the focus, but only one that was tabbed to is meant to have the keys.
  let isTabbing = false;
  document.addEventListener("pointerdown", () => (isTabbing = false));
  document.addEventListener("keydown", (event) => {
    const { key, target } = event;
    isTabbing ||= key === "Tab";
    const isShortcut = event.altKey || event.ctrlKey || event.metaKey;
    if (!isActive() || isShortcut || target.closest("input, textarea, dialog[open]")) return;
    if (isTabbing && target.closest(key === "Enter" ? "a, button, select, summary" : "select")) return;
    if (key in ARROWS) send({ gesture: "turn", clicks: ARROWS[key] });
    else if (key === "Backspace") event.repeat || send({ gesture: "hold" });
    else if (key === "Enter") event.repeat || enter.down();
    else return;
    event.preventDefault();
    if (target.matches("select")) target.blur(); // Firefox lets no script stop a menu's arrows
  });
  document.addEventListener("keyup", (event) => event.key === "Enter" && enter.up());
  // A screen reader moves the focus without Tab, and its clicks are the keyboard's.
  document.addEventListener("click", (event) => (isTabbing ||= !event.detail && !event.target.closest("select")));
}
