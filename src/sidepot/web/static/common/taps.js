// A tap counts only on a control that the player had time to see.
//
// A control that has just appeared, moved, been uncovered or been tapped is unsettled for a
// moment. A tap on it was aimed at whatever was there before, or is half of a double tap.

const SETTLING = 450;
const CONTROLS = "button, a[href], input[type=checkbox], input[type=radio]";
/** In pixels. A control that shifts less is still under the same finger. */
const SLIGHT = 10;

/** @type {WeakMap<Element, { x: number, y: number }>} */
let seenAt = new WeakMap();
/** @type {WeakMap<Element, number>} */
const timers = new WeakMap();

/** @param {Element} control */
export const isSettled = (control) => !control.hasAttribute("aria-disabled");

/** @param {Element} control */
function unsettle(control) {
  clearTimeout(timers.get(control));
  control.setAttribute("aria-disabled", "true");
  timers.set(
    control,
    setTimeout(() => control.removeAttribute("aria-disabled"), SETTLING),
  );
}

/** Where it is laid out. Scrolling, which the player does, leaves that alone. @param {Element} control */
function placeOf(control) {
  const place = { x: 0, y: 0 };
  /** @type {Element | null} */
  let part = control;
  for (; part instanceof HTMLElement; part = part.offsetParent) {
    place.x += part.offsetLeft;
    place.y += part.offsetTop;
  }
  return place;
}

/** After every drawing. */
export function reviewControls() {
  const changed = [...document.querySelectorAll(CONTROLS)].filter((control) => {
    const [was, is] = [seenAt.get(control), placeOf(control)];
    if (was && Math.hypot(was.x - is.x, was.y - is.y) < SLIGHT) return false;
    seenAt.set(control, is);
    return true;
  });
  changed.forEach(unsettle);
}

/** When something that covered the page goes away, all that it covered is new to the eye. */
export function uncover() {
  seenAt = new WeakMap();
}

addEventListener(
  "click",
  (event) => {
    const control = event.target instanceof Element && event.target.closest(CONTROLS);
    // Enter in a field clicks its form's button, and was aimed at the field.
    if (!control || (event.detail === 0 && control.matches("[type=submit]"))) return;
    if (!isSettled(control)) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (!control.matches("[data-repeats]")) unsettle(control);
  },
  { capture: true },
);
