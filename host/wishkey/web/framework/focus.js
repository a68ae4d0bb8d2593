// Keeping the keyboard's place in a list, when a redraw takes away the line that it was on.

const stopsIn = (line) => [...line.querySelectorAll("a[href], button, input, select")];

/** Call before a redraw, and call what it returns after. */
export function holdFocus() {
  const focused = document.activeElement;
  // Not from a box, or the rest of a name would be typed into someone else's.
  const line = focused?.matches("a, button") && focused.closest("li");
  if (!line) return () => {};
  const [list, column] = [line.parentElement, stopsIn(line).indexOf(focused)];
  const [row, around] = [[...list.children].indexOf(line), list.closest("section, main")];
  return () => {
    if (line.isConnected || document.activeElement !== document.body) return;
    const lines = list.isConnected ? [...list.children] : [];
    const heir = [lines[row], ...lines.reverse()].find((one) => one && stopsIn(one).length);
    const stops = stopsIn(heir || around);
    ((heir && stops[column]) || stops.at(-1))?.focus({ preventScroll: true });
  };
}
