// The server makes `catalogues.js` from the files in `sidepot/locales`.

/** For each language, the translations by their English text. English comes first, and is empty. */
export const CATALOGUES: Record<string, Record<string, string>>;
