// The half of layout.py that runs in the page.
async (isOneScreen) => {
  await document.fonts.ready;
  const SLACK = 1.5; // pixels, for rounding
  const FEWEST_LETTERS = 4; // to a line, of a text that takes three lines or more
  const SHORT_WORD = /(?<!\p{L})\p{L}{2,9}(?!\p{L})/gu; // which has no excuse for taking two lines
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const faults = new Set();
  const report = (kind, ...texts) => faults.add(`${kind}: ${texts.map((text) => text.trim().slice(0, 40)).join(" / ")}`);
  const isShown = (element) =>
    element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) && !element.closest(".unseen, option, textarea");
  const ancestors = (element) => (element && element !== document.body ? [element, ...ancestors(element.parentElement)] : []);
  // What is pinned to the screen is meant to have the rest scroll beneath it.
  const layerOf = (element) => !isOneScreen && ancestors(element).find((one) => /fixed|sticky/.test(getComputedStyle(one).position));
  const leavesSideways = (line, box) => line.left < box.left - SLACK || line.right > box.right + SLACK;
  const leavesUpOrDown = (line, box) => line.top < box.top - SLACK || line.bottom > box.bottom + SLACK;

  /** A line's box is taller than its letters, and overlaps the next in any tight paragraph. */
  const ink = ({ left, right, top, bottom, height }) => ({ left, right, top: top + height / 5, bottom: bottom - height / 5 });

  function checkPlace(text, element, lines) {
    let scrolls = false;
    for (const holder of ancestors(element)) {
      const style = getComputedStyle(holder);
      if (style.display === "inline" || style.display === "contents") continue;
      const isDrawn = style.backgroundColor !== "rgba(0, 0, 0, 0)" || parseFloat(style.borderBottomWidth) > 0;
      if (!isDrawn && style.overflow === "visible") continue;
      const box = holder.getBoundingClientRect();
      // A row that snaps sideways, as a hand does, is meant to be swiped: judge the text where a swipe can bring it.
      if (style.scrollSnapType.startsWith("x") && /auto|scroll/.test(style.overflowX)) {
        const past = Math.max(...lines.map((line) => line.right)) - box.right;
        const swipe = Math.max(-holder.scrollLeft, Math.min(past, holder.scrollWidth - holder.clientWidth - holder.scrollLeft));
        lines = lines.map((line) => ({ ...line, left: line.left - swipe, right: line.right - swipe }));
      } else scrolls ||= !isOneScreen && /auto|scroll/.test(style.overflowY);
      if (lines.some((line) => leavesSideways(line, box) || (!scrolls && leavesUpOrDown(line, box)))) report("clipped", text);
      if (style.position === "fixed") break;
    }
    const screen = { left: -scrollX, right: document.documentElement.clientWidth - scrollX, top: -scrollY, bottom: isOneScreen ? innerHeight - scrollY : Infinity };
    if (lines.some((line) => leavesSideways(line, screen) || (!scrolls && leavesUpOrDown(line, screen)))) report("off screen", text);
  }

  const texts = [];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const { data: text, parentElement: element } = walker.currentNode;
    if (!text.trim() || !isShown(ancestors(element).find((one) => getComputedStyle(one).display !== "contents") ?? element)) continue;
    if (element.matches("details:not([open])")) continue;
    const range = new Range();
    range.selectNode(walker.currentNode);
    const lines = [...range.getClientRects()].filter((line) => line.width).map(ink);
    const [rows, letters] = [new Set(lines.map((line) => Math.round(line.top))).size, text.replace(/\s/g, "").length];
    if (rows > 2 ? letters < rows * FEWEST_LETTERS : rows === 2 && letters <= FEWEST_LETTERS) report("vertical", text);
    else if (rows > 1 && getComputedStyle(element).hyphens !== "auto") {
      for (const { 0: word, index } of text.matchAll(SHORT_WORD)) {
        range.setStart(walker.currentNode, index);
        range.setEnd(walker.currentNode, index + word.length);
        if ([...range.getClientRects()].filter((line) => line.width).length > 1) report("broken", word);
      }
    }
    checkPlace(text, element, lines);
    texts.push({ text, lines, layer: layerOf(element) });
  }

  for (const control of [...root.querySelectorAll("button:enabled, select:enabled, input:enabled, a[href]")]) {
    if (!isShown(control.matches("select") ? control.parentElement : control)) continue; // a menu may lie unseen over its icon
    const label = control.ariaLabel ?? control.textContent;
    const [box] = control.getClientRects();
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    if (hit && !control.contains(hit) && layerOf(hit) === layerOf(control)) report("unclickable", label, hit.id || hit.className || hit.tagName);
    if (control.matches(".round") && !control.textContent.trim()) texts.push({ text: label, lines: [ink(box)], layer: layerOf(control) });
  }

  const pen = document.createElement("canvas").getContext("2d");
  for (const box of [...root.querySelectorAll("input:not([type=checkbox], [type=radio], [type=file]), select")].filter(isShown)) {
    const text = box.selectedOptions?.[0]?.text ?? (box.value || box.placeholder || "");
    const style = getComputedStyle(box);
    pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
    const room = box.clientWidth - parseFloat(style.paddingLeft) - parseFloat(style.paddingRight);
    if (pen.measureText(text).width > room + SLACK) report("clipped", text);
    checkPlace(text || box.name, box.parentElement, [ink(box.getBoundingClientRect())]);
  }

  // A size container does not grow with what is in it, which then lies over its neighbours, words or no words.
  for (const holder of [...root.querySelectorAll("[id]")].filter((one) => getComputedStyle(one).containerType === "size")) {
    const box = holder.getBoundingClientRect();
    if ([...holder.children].some((child) => child.offsetHeight && leavesUpOrDown(child.getBoundingClientRect(), box))) report("spilling", holder.id);
  }

  const meet = (a, b) => Math.min(a.right, b.right) - Math.max(a.left, b.left) > SLACK && Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > SLACK;
  texts.forEach((one, index) => {
    for (const other of texts.slice(index + 1)) {
      if (one.layer === other.layer && one.lines.some((a) => other.lines.some((b) => meet(a, b)))) report("overlapping", one.text, other.text);
    }
  });
  return [...faults];
}
