// The marks that put a reader's words into the book's language, as in base/language.py.

/**
 * The build sets this ahead of each script, unless the site is in English.
 * @type {{code: string, words: Record<string, string[]>, plurals: string} | undefined}
 */
const language = /** @type {any} */ (globalThis).hexmarkLanguage;

/** For `Intl` and `toLocaleString`. An English site follows the reader's own device. */
export const LOCALE = language?.code;

/** @typedef {Record<string, string | number>} Holes */

/** @param {string} text @param {Holes} holes */
function filled(text, holes) {
  return text.replace(/\{(\w+)\}/g, (hole, name) => String(holes[name] ?? hole));
}

/** @param {string} text @param {Holes} [holes] */
export function tr(text, holes = {}) {
  return filled(language?.words[text]?.[0] ?? text, holes);
}

/**
 * The hole `{n}` is the count.
 * @param {string} one @param {string} many @param {number} count @param {Holes} [holes]
 */
export function trn(one, many, count, holes = {}) {
  const form = Number(language?.plurals[count < 200 ? count : 100 + (count % 100)]);
  const text = language?.words[one]?.[form] ?? (count === 1 ? one : many);
  return filled(text, { n: count.toLocaleString(LOCALE ?? "en"), ...holes });
}

/** For a word with two senses. @param {string} context @param {string} text @param {Holes} [holes] */
export function trc(context, text, holes = {}) {
  return filled(language?.words[`${context}\x04${text}`]?.[0] ?? text, holes);
}
