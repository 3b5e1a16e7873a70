// A player's face and colour. They follow from the name, so they are the same at every table.

import { h } from "../common/dom.js";
import { t } from "../common/words.js";

/** @param {number} x @param {number} y @param {number} across */
const oval = (x, y, across, down = across) =>
  `M${x - across} ${y}a${across} ${down} 0 1 1 ${2 * across} 0a${across} ${down} 0 1 1 ${-2 * across} 0`;
/** One on each side of the face. @param {number} out @param {number} y @param {number} across */
const pair = (out, y, across, down = across) =>
  oval(20 - out, y, across, down) + oval(20 + out, y, across, down);

const HEAD = oval(20, 22, 12, 10.5);
const NOSE = "M18 24.4h4l-2 2.4z";

/** Each animal in three layers: its coat, its light patches and its dark ones. */
const ANIMALS = {
  cat: [`${HEAD}M8.5 19 9 6l9 6zM22 12l9-6 .5 13z`, pair(2.4, 27.3, 3.2, 2.5), NOSE],
  bear: [
    HEAD + pair(9, 12, 4.4),
    oval(20, 27, 5.4, 4.2) + pair(9.4, 11.6, 2),
    oval(20, 25.5, 2.2, 1.5),
  ],
  fox: [
    "M8 5l9 7h6l9-7 1 13 2 6-15 10L5 24l2-6z",
    "M5 24q10-2 15 7 5-9 15-7L20 34z",
    `${oval(20, 31, 2, 1.6)}M9.6 9l4.4 3.6-4.6 3zM30.4 9l.2 6.6-4.6-3z`,
  ],
  rabbit: [
    oval(20, 23, 10.5, 10) + pair(5, 10, 3.2, 7.5),
    pair(5, 9, 1.3, 4.6) + pair(2.2, 27.5, 3, 2.4),
    NOSE,
  ],
  owl: ["M8 7l7 4.5h10L32 7v15a12 11.5 0 0 1-24 0z", pair(5, 20.5, 5.2), "M18 24h4l-2 5z"],
  pig: [
    `${HEAD}M9 18 7 8l10 4.5zM23 12.5 33 8l-2 10z`,
    oval(20, 27, 5, 3.4),
    pair(1.8, 27, 0.9, 1.3),
  ],
  dog: [
    oval(20, 21.5, 10, 11),
    oval(20, 27.5, 5.4, 4.4),
    `${oval(20, 25.5, 2.4, 1.7)}M14 11C6 10 3 22 7 25c4 1 3-9 7-14zM26 11c8-1 11 11 7 14-4 1-3-9-7-14z`,
  ],
  monkey: [
    oval(20, 21, 11) + pair(12, 21, 3.6),
    pair(4, 20, 4.6) + oval(20, 26, 6.6, 4.8),
    `${pair(1.1, 24.4, 0.6)}M16.5 27h7q-3.5 3-7 0z`,
  ],
};
/** The built-in bots are named after animals, so each has the face that is nearest to its name. */
const BOT_NAMES = [
  "Fox Owl Lynx Bear Otter Raven Wolf Heron Moose",
  t("Fox Owl Lynx Bear Otter Raven Wolf Heron Moose"),
];
const { fox, owl, cat, bear, dog } = ANIMALS;
const BOT_FACES = [fox, owl, cat, bear, bear, owl, dog, owl, dog];
const FACE_OF_BOT = new Map(
  BOT_NAMES.flatMap((names) => names.split(" ").map((name, at) => [name, BOT_FACES[at]])),
);
/** In degrees. The lengths of these lists share no factor, so every mix comes up. */
const HUES = [2, 22, 42, 85, 160, 188, 208, 230, 265, 300, 332];
const BACKDROPS = [0, 50, 150, 210, 310];
const EYES = [
  pair(4.6, 20.5, 1.5, 1.8),
  "M13 21.5q2.4-5 4.8 0-2.4-2-4.8 0zM22.2 21.5q2.4-5 4.8 0-2.4-2-4.8 0z",
  "M10 17.5h20v2q-.5 4-4.5 4t-4.6-4h-1.8q-.6 4-4.6 4t-4.5-4z",
];

/** FNV-1a, mixed once more, so that names which differ in a letter look unlike.
 * @param {string} name */
function numberOf(name) {
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(name)) hash = Math.imul(hash ^ byte, 0x01000193);
  return Math.imul(hash ^ (hash >>> 15), 0x85ebca6b) >>> 8;
}

/** @param {string} name */
export const hueOf = (name) => HUES[numberOf(name) % HUES.length];

/** It takes its colours from `--hue`. @param {string} name */
export function portrait(name) {
  const [number, animals] = [numberOf(name), Object.values(ANIMALS)];
  const [coat, light, dark] =
    FACE_OF_BOT.get(name.replace(/ \d+$/, "")) ?? animals[number % animals.length];
  const style = { "--back": hueOf(name) + BACKDROPS[number % BACKDROPS.length] };
  return h(
    "svg",
    { class: "portrait", viewBox: "0 0 40 40", style, "aria-hidden": true },
    h("path", { class: "coat", d: oval(20, 41, 11, 10) + coat }),
    h("path", { class: "light", d: light }),
    h("path", { class: "dark", d: dark }),
    h("path", { class: "dark", d: EYES[number % EYES.length] }),
  );
}
