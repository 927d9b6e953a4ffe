// Links to a room or a tournament. The name is in the fragment, which no proxy gets to log.

/** @import { Link } from "./types.js" */

/**
 * Finds a link in what a chat app or a mail client has left of it.
 * @param {string} text
 * @returns {Link | null}
 */
export function linkIn(text) {
  const plain = unescaped(unescaped(text));
  const [, kind, name] = /#(join|watch|cup|enter)=([#@]?[^\s?&#/]*)/.exec(plain) ?? [];
  // No name ends in a sentence's punctuation. If nothing is left, the server refuses the `?`.
  return kind ? { kind, name: name?.replace(/[^\p{L}\p{M}\p{N}_-]+$/u, "") || "?" } : null;
}

/** @param {Link | null | undefined} link */
export function urlOf(link) {
  const fragment = link ? `#${link.kind}=${encodeURIComponent(link.name)}` : "";
  return location.origin + location.pathname + fragment;
}

/**
 * @param {Link | null | undefined} one
 * @param {Link | null | undefined} other
 */
export function isSameLink(one, other) {
  return urlOf(one).toLowerCase() === urlOf(other).toLowerCase();
}

/**
 * Unlike `decodeURIComponent`, this does not throw on a stray `%`.
 * @param {string} text
 */
function unescaped(text) {
  return new URLSearchParams(`=${text.replaceAll("&", "%26")}`).get("") ?? "";
}
