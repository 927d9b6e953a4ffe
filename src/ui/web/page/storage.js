// The browser's two stores. A setting may refuse either, and then it seems empty.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** Two servers can share a host, under different paths. */
export const ITEM = `tictactoe ${new URL(".", location.href).pathname}`;

/**
 * @param {Store} store
 * @param {string} item
 */
export function load(store, item) {
  try {
    return JSON.parse(window[store].getItem(item) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {Store} store
 * @param {string} item
 * @param {object | null} value
 */
export function save(store, item, value) {
  try {
    if (value) window[store].setItem(item, JSON.stringify(value));
    else window[store].removeItem(item);
  } catch {
    // The store is refused, or full.
  }
}
