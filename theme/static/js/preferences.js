// What must be read or written at once, with no wait for the engine: settings, views and drafts.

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
    /** Null removes it. Says whether it was stored. @param {string} name @param {unknown} value */
    set(name, value) {
      unstored.delete(name);
      try {
        if (value === null) window[area].removeItem(prefix + name);
        else window[area].setItem(prefix + name, JSON.stringify(value));
      } catch {
        if (value === null) return true;
        // An older value must not outlive a newer one that does not fit.
        this.set(name, null);
        unstored.set(name, value);
      }
      return !unstored.has(name);
    },
    /** @param {string} start */
    names(start) {
      const names = [...unstored.keys()];
      try {
        const own = Object.keys(window[area]).filter((key) => key.startsWith(prefix));
        names.push(...own.map((key) => key.slice(prefix.length)));
      } catch {}
      return names.filter((name) => name.startsWith(start));
    },
  };
}
