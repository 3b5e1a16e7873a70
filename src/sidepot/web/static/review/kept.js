// What outlasts a reload of this tab. The page works without it.

import { Draft } from "../common/forms.js";

/** @param {string} name @returns {any} Null if there is none. */
export function kept(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`sidepot ${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {unknown} value */
export function keep(name, value) {
  try {
    sessionStorage.setItem(`sidepot ${name}`, JSON.stringify(value));
  } catch {
    // The browser's storage is off or full.
  }
}

export class KeptDraft extends Draft {
  /** @param {string} name @param {() => Record<string, any>} present */
  constructor(name, present) {
    super(present);
    this.name = `form ${name}`;
    this.edits = kept(this.name) ?? {};
  }

  /** @param {string} name @param {unknown} value */
  set(name, value) {
    super.set(name, value);
    keep(this.name, this.edits);
  }
}
