// Run in the page: lists all text that is too small, cut off or covered, and all that overlaps.
async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const front = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const found = [];
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
  const named = (part) => `${part.className || part.tagName} "${part.textContent.slice(0, 24)}"`;

  // What scrolls may lie out of sight above or below. The felt has to be seen whole.
  const isCut = (part, box) => {
    let scrolls = false;
    const sticksOut = (frame) =>
      box.left < frame.left - 1 ||
      box.right > frame.right + 1 ||
      (!scrolls && (box.top < frame.top - 1 || box.bottom > frame.bottom + 1));
    for (let holder = part; holder !== document.body; holder = holder.parentElement) {
      const style = getComputedStyle(holder);
      if (style.overflowX === "visible" && !holder.matches(".plate, button")) continue;
      scrolls ||= style.overflowY === "auto" && !part.closest(".felt");
      if (sticksOut(holder.getBoundingClientRect())) return true;
    }
    scrolls ||= document.documentElement.scrollHeight > innerHeight;
    return sticksOut(new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight));
  };

  // These are meant to be hidden, to drop out when there is no room, or to lie on top.
  const spared = ".unseen, .stakes span, .level-row ~ .level-row .field span, .toast, .fan";
  const solid = [...front.querySelectorAll(".felt :is(.plate, .card, .slot, .pile, .tag, .dealer)")]
    .concat([...front.querySelectorAll(".total > *, .pots > *")])
    .map((part) => [part, part.getBoundingClientRect()]);
  const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const part = texts.currentNode.parentElement;
    if (!texts.currentNode.data.trim() || !part.checkVisibility() || part.closest(spared)) continue;
    const size = Number.parseFloat(getComputedStyle(part).fontSize);
    if (size < 10.99) found.push(`${named(part)} is ${size.toFixed(1)} px`);
    const range = new Range();
    range.selectNode(texts.currentNode);
    for (const line of range.getClientRects()) {
      // A line's box is taller than its letters.
      const box = new DOMRect(line.x, line.y + line.height * 0.15, line.width, line.height * 0.7);
      if (isCut(part, box)) found.push(`${named(part)} is cut off`);
      if (!part.closest(".felt")) continue;
      for (const [other, cover] of solid) {
        // A seat's cards may lie on its own plate, and their backs are tucked under it.
        const isTucked = part.matches(".hole *") || other.matches(".seat:not(.tile) .back");
        const isOwn = other.contains(part) || (isTucked && part.closest(".seat")?.contains(other));
        if (!isOwn && meet(box, cover)) found.push(`${named(part)} meets ${named(other)}`);
      }
    }
  }

  for (const [at, [one, a]] of solid.entries()) {
    if (isCut(one.parentElement, a)) found.push(`${named(one)} is cut off`);
    for (const [other, b] of solid.slice(at + 1)) {
      const isOneSeat = one.closest(".seat") && one.closest(".seat") === other.closest(".seat");
      if (!isOneSeat && !one.contains(other) && meet(a, b)) {
        found.push(`${named(one)} meets ${named(other)}`);
      }
    }
  }

  const names = [...front.querySelectorAll(".seat .name")].map((name) => name.textContent);
  if (new Set(names).size < names.length) found.push(`names repeat: ${names}`);
  return [...new Set(found)];
};
