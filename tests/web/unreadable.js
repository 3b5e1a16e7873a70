// Run in the page: lists what has no size, and all text that is too small, too faint, cut off,
// broken inside a word or covered.
async () => {
  await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
  const front = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const found = [];
  const shown = (selector) =>
    [...front.querySelectorAll(selector)].filter((part) => part.checkVisibility());
  const named = (part) =>
    `${part.getAttribute("class") || part.tagName} "${(part.value || part.textContent).slice(0, 24)}"`;
  const meet = (a, b) =>
    Math.min(a.right, b.right) - Math.max(a.left, b.left) > 1.5 &&
    Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top) > 1.5;
  const holdersOf = (part) => (part === document.body ? [] : [part, ...holdersOf(part.parentElement)]);

  // What scrolls may lie out of sight above or below. The felt has to be seen whole, unless a sheet
  // scrolls it away with its caption.
  const isCut = (part, box) => {
    let scrolls = false;
    const sticksOut = (frame) =>
      box.left < frame.left - 1 ||
      box.right > frame.right + 1 ||
      (!scrolls && (box.top < frame.top - 1 || box.bottom > frame.bottom + 1));
    for (const holder of holdersOf(part)) {
      const style = getComputedStyle(holder);
      if (style.overflowX === "visible" && !holder.matches(".plate, button")) continue;
      scrolls ||= style.overflowY === "auto" && !part.closest(".room .felt");
      if (sticksOut(holder.getBoundingClientRect())) return true;
    }
    scrolls ||= document.documentElement.scrollHeight > innerHeight;
    return sticksOut(new DOMRect(0, 0, document.documentElement.clientWidth, innerHeight));
  };

  const rgba = (colour) => [...colour.match(/[\d.]+/g).map(Number), 1].slice(0, 4);

  // The first thing with a background that lies over the text. What sticks to an edge is scrolled
  // from under, and the chat lies over the felt on purpose.
  const coverOf = (part, box) => {
    const pile = document.elementsFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    const over = pile.slice(0, Math.max(0, pile.indexOf(part)));
    return over.find((other) => {
      const style = getComputedStyle(other);
      const isSticky = holdersOf(other).some((each) => getComputedStyle(each).position === "sticky");
      const isSolid = style.opacity > 0.5 && rgba(style.backgroundColor)[3] > 0.5;
      return isSolid && !part.contains(other) && !isSticky && !other.closest(".side.open");
    });
  };

  // By WCAG. There is none for text that is dimmed on purpose, or lies on a picture.
  const contrastOf = (part) => {
    const styles = [...holdersOf(part), document.body].map((each) => getComputedStyle(each));
    if (styles.some((style) => style.opacity < 1 || style.filter !== "none")) return undefined;
    const layers = [];
    for (const style of styles) {
      if (style.backgroundImage !== "none") return undefined;
      layers.unshift(rgba(style.backgroundColor));
      if (layers[0][3] === 1) break;
    }
    const mix = (under, over) => under.map((c, at) => c + (over[at] - c) * over[3]);
    const linear = (c) => (c <= 10 ? c / 255 / 12.92 : ((c / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
    const ground = layers.reduce(mix);
    const ratio = light(mix(ground, rgba(styles[0].color))) / light(ground);
    return Math.max(ratio, 1 / ratio);
  };

  const linesOf = (text, from = 0, to = text.length) => {
    const range = new Range();
    range.setStart(text, from);
    range.setEnd(text, to);
    return [...range.getClientRects()].filter((line) => line.width > 0);
  };

  // One word as long as the longest nickname may have to break.
  const brokenWord = (text) =>
    [...text.data.matchAll(/[\p{L}\d]+/gu)].find(
      ({ 0: word, index }) => word.length < 16 && linesOf(text, index, index + word.length)[1],
    )?.[0];

  for (const part of shown(".felt, .stage, .card, .chart svg, .hand-grid, button, input, img")) {
    const { width, height } = part.getBoundingClientRect();
    if (!width || !height) found.push(`${named(part)} has no size`);
  }
  if (shown(".felt").length > shown(".stage").length) found.push("the felt is blank");
  for (const input of shown("input[inputmode]")) {
    if (input.scrollWidth > input.clientWidth + 1) found.push(`${named(input)} is cut off`);
  }

  // These are meant to be hidden, to drop out when there is no room, or to lie on top.
  const spared = ".unseen, .stakes span, .level-row ~ .level-row .field span, .toast.news, .fan";
  const solid = shown(
    ".felt :is(.plate, .card, .slot, .pile, .tag, .dealer), .total > *, .pots > *",
  ).map((part) => [part, part.getBoundingClientRect()]);
  const texts = document.createTreeWalker(front, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const text = texts.currentNode;
    const part = text.parentElement;
    if (!text.data.trim() || !part.checkVisibility() || part.closest(spared)) continue;
    const size = Number.parseFloat(getComputedStyle(part).fontSize);
    if (size < 10.99) found.push(`${named(part)} is ${size.toFixed(1)} px`);
    const contrast = contrastOf(part);
    if (contrast < 4.5) found.push(`${named(part)} has a contrast of ${contrast.toFixed(1)}`);
    const lines = linesOf(text);
    if (!lines.length) found.push(`${named(part)} has no size`);
    const broken = lines.length > 1 && brokenWord(text);
    if (broken) found.push(`${named(part)} breaks inside "${broken}"`);
    for (const line of lines) {
      // A line's box is taller than its letters.
      const box = new DOMRect(line.x, line.y + line.height * 0.15, line.width, line.height * 0.7);
      if (isCut(part, box)) found.push(`${named(part)} is cut off`);
      if (!part.closest(".felt")) {
        const cover = coverOf(part, box);
        if (cover) found.push(`${named(part)} is covered by ${named(cover)}`);
        const key = part.closest("button")?.querySelector("kbd");
        if (key && key !== part && meet(box, key.getBoundingClientRect())) {
          found.push(`${named(part)} meets ${named(key)}`);
        }
        continue;
      }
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

  const names = shown(".seat .name").map((name) => name.textContent);
  if (new Set(names).size < names.length) found.push(`names repeat: ${names}`);
  return [...new Set(found)];
};
