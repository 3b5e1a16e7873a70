// Questions to the server that are not part of the game.

import { toast } from "./notices.js";
import { say, t } from "./words.js";

/**
 * Resolves to what `read` makes of the response, or shows why not and resolves to nothing.
 * @template T
 * @param {string} path @param {(response: Response) => Promise<T>} read @param {object} [body]
 */
export async function request(path, read, body) {
  try {
    const response = await fetch(
      `/api${path}`,
      body && { method: "POST", body: JSON.stringify(body) },
    );
    if (response.ok) return await read(response);
    toast(say((await response.json()).text));
  } catch {
    toast(t("The server cannot be reached.", "Нет связи с сервером."));
  }
}

/** @param {string} path @param {object} [body] @returns {Promise<any>} */
export const ask = (path, body) => request(path, (response) => response.json(), body);

/** @param {object} terms */
export async function openTable(terms) {
  const made = await ask("/tables", terms);
  if (!made) return;
  location.assign(`/t/${made.id}`);
  // The form stays busy while the next page loads, so a second click makes no second table.
  await new Promise((resolve) => setTimeout(resolve, 2000));
}
