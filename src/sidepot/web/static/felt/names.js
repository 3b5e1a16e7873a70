// Shortening names to fit their plates, so that no two come out the same.

const ruler = document.createElement("canvas").getContext("2d");
const letters = new Intl.Segmenter();

/** In ems. @param {string} text */
function widthOf(text) {
  if (!ruler) return text.length;
  ruler.font = `100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width / 100;
}

/** As much of the start as fits between `before` and `after`. @param {string[]} name @param {number} room */
function cut(name, room, before = "", after = "") {
  const whole = before + name.join("") + after;
  if (widthOf(whole) <= room) return whole;
  /** @param {number} length */
  const start = (length) => `${before}${name.slice(0, length).join("").trimEnd()}…${after}`;
  let length = name.length - 1;
  while (length > 1 && widthOf(start(length)) > room) length--;
  return start(length);
}

/** @type {[string, string[]]} */
let latest = ["", []];

/**
 * Names that start alike keep the part where they differ. If even that fails, their seat's number.
 * @param {string[]} names By seat, with "" for an empty one. @param {number[]} rooms In ems.
 */
export function shorten(names, rooms) {
  const question = JSON.stringify([names, rooms]);
  if (latest[0] === question) return latest[1];
  const spelt = names.map((name) => [...letters.segment(name)].map((each) => each.segment));
  const apart = spelt.map((name, seat) => {
    const others = spelt.filter((_, other) => other !== seat);
    const alike = others.map((other) => name.findIndex((letter, at) => letter !== other[at]));
    const differsAt = Math.max(0, ...alike.map((at) => (at < 0 ? name.length - 1 : at)));
    const plain = cut(name, rooms[seat]);
    if (plain.startsWith(name.slice(0, differsAt + 1).join(""))) return plain;
    const word = name.lastIndexOf(" ", differsAt) + 1;
    const from = differsAt - word < 3 ? word : differsAt;
    const ending = cut(name.slice(from), rooms[seat] * 0.6);
    return cut(name.slice(0, from), rooms[seat], "", ending);
  });
  const isShared = (/** @type {string} */ text) => apart.indexOf(text) !== apart.lastIndexOf(text);
  const short = apart.map((text, seat) =>
    text && isShared(text) ? cut(spelt[seat], rooms[seat], "", `${seat + 1}`) : text,
  );
  latest = [question, short];
  return short;
}
