// Links to a room or a tournament. The name is in the fragment, which no proxy gets to log.

/** @import { Link } from "./types.js" */

/** @returns {Link | null} */
export function linkInUrl() {
  const fields = new URLSearchParams(location.hash.slice(1));
  for (const kind of /** @type {const} */ (["join", "watch", "cup"])) {
    const name = fields.get(kind)?.trim();
    if (name) return { kind, name };
  }
  return null;
}

/** @param {Link | null} link */
export function urlOf(link) {
  const url = new URL(location.href);
  url.hash = link ? `${link.kind}=${encodeURIComponent(link.name)}` : "";
  return url.href;
}

/**
 * @param {string | null | undefined} name
 * @param {string} other
 */
export function isSameName(name, other) {
  return name?.toLowerCase() === other.toLowerCase();
}
