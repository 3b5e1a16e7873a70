// Run in the page: lists what is cut off on the felt, or lies on something else.
() => {
  // The button can be at any seat, so it is tried at them all.
  const button = document.querySelector(".dealer");
  for (const place of document.querySelectorAll(".button-place:empty")) {
    place.append(button.cloneNode(true));
  }
  // So can a winner.
  const won = document.querySelector(".pile.won");
  for (const place of won ? document.querySelectorAll(".seat > .bet:empty") : []) {
    place.append(won.cloneNode(true));
    place.parentNode.classList.add("winner");
  }
  const felt = document.querySelector(".felt").getBoundingClientRect();
  const parts = ".plate, .pile, .dealer, .board, .hole, .total > *, .pots > *";
  const boxes = [...document.querySelectorAll(parts)]
    .map((part) => [part, part.getBoundingClientRect()])
    .filter(([, box]) => box.width);
  const named = (part) => `${part.className || "pot"} ${part.closest(".seat")?.dataset.seat ?? ""}`;
  const found = [];
  for (const [at, [one, a]] of boxes.entries()) {
    if (a.left < felt.left || a.right > felt.right || a.top < felt.top || a.bottom > felt.bottom) {
      found.push(`${named(one)} is cut off`);
    }
    for (const [other, b] of boxes.slice(at + 1)) {
      const wide = Math.min(a.right, b.right) - Math.max(a.left, b.left);
      const high = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
      const isOwn = one.matches(".plate") && one.parentNode.contains(other);
      const isAttached = isOwn && other.matches(".hole, .tall .won");
      if (wide > 3 && high > 3 && !isAttached) {
        found.push(`${named(one)} meets ${named(other)}`);
      }
    }
  }
  return found;
};
