// Small settings that must be known before the first paint. Nothing that is played lives here.

/**
 * Sites of one owner share an origin, so every name starts with this site's path.
 * @param {URL} root
 * @param {"localStorage" | "sessionStorage"} [area]
 */
export function preferencesAt(root, area = "localStorage") {
  const prefix = `hexmark:${root.pathname}:`;
  /** @type {Map<string, unknown>} Stands in where the browser refuses storage. */
  const unstored = new Map();
  return {
    /** @param {string} name @returns {any} */
    get(name) {
      if (unstored.has(name)) return unstored.get(name);
      try {
        return JSON.parse(window[area].getItem(prefix + name) ?? "null");
      } catch {
        return null;
      }
    },
    /** @param {string} name @param {unknown} value */
    set(name, value) {
      try {
        window[area].setItem(prefix + name, JSON.stringify(value));
        unstored.delete(name);
      } catch {
        unstored.set(name, value);
      }
    },
  };
}
