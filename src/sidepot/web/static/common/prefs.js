// What this browser remembers. None of it is secret, and the page works without it.

const DEFAULTS = {
  lang: navigator.language.startsWith("ru") ? "ru" : "en",
  name: "",
  fourColours: false,
  sound: true,
  shortcuts: true,
  alwaysShow: false,
  inBlinds: false,
  botLevel: "strong",
};

/** @returns {Partial<typeof DEFAULTS>} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem("sidepot") ?? "{}");
  } catch {
    return {};
  }
}

export const prefs = { ...DEFAULTS, ...stored() };

/** @param {Partial<typeof DEFAULTS>} changes */
export function remember(changes) {
  Object.assign(prefs, changes);
  applyPrefs();
  try {
    localStorage.setItem("sidepot", JSON.stringify({ ...stored(), ...changes }));
  } catch {
    // Private browsing: the choice lasts until the page closes.
  }
}

export function applyPrefs() {
  document.documentElement.lang = prefs.lang;
  document.documentElement.classList.toggle("four-colours", prefs.fourColours);
}
