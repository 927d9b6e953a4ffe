// What is remembered: by this tab across a reload, and by this device. Either may be refused, and
// then lasts only as long as the page.

/** @import { Entry } from "./types.js" */

const MAX_SEATS = 8;

/**
 * @typedef {object} Tab
 * @property {string | null} [code]
 * @property {string | null} [room] The named room that the player is in.
 * @property {boolean} [isRegistered]
 * @property {Entry[]} [log]
 * @property {string} [reloadedFor] The server's edition, if the page was reloaded to get it.
 */

/**
 * @typedef {object} Device
 * @property {string | null} [name]
 * @property {string | null} [key] Only if the player chose to stay logged in.
 * @property {{ room: string, code: string, leftBy: string | null }[]} [seats] Newest first.
 */

/**
 * It is kept in the history's entry, which no other tab shares and no setting refuses. This is
 * a copy, so that `saveTab` can see what has changed.
 * @type {Tab}
 */
export const tab = { ...history.state };

/**
 * @param {Tab} changes
 * @param {string} [url]
 */
export function saveTab(changes, url = location.href) {
  Object.assign(tab, changes);
  if (url === location.href && JSON.stringify(tab) === JSON.stringify(history.state)) return;
  try {
    history.replaceState(tab, "", url);
  } catch {
    // Safari throws if the history is changed too often.
  }
}

/** Two servers can share a host, under different paths. */
const ITEM = `tictactoe ${new URL(".", location.href).pathname}`;
/** @type {Device} */
let lastKnown = {};

/** It is read each time, because other tabs change it too. */
export function device() {
  try {
    lastKnown = JSON.parse(localStorage.getItem(ITEM) ?? "null") ?? lastKnown;
  } catch {
    // Storage is refused.
  }
  return lastKnown;
}

/** @param {Device} changes */
export function saveDevice(changes) {
  lastKnown = { ...device(), ...changes };
  try {
    localStorage.setItem(ITEM, JSON.stringify(lastKnown));
  } catch {
    // Storage is refused, or full.
  }
}

/**
 * Notes which room a code leads to now, if any, for a tab that opens that room's link later.
 * @param {string} code
 * @param {string | null} room
 * @param {string | null} [leftBy] The guest's name, once her tab has been closed.
 */
export function saveSeat(code, room, leftBy = null) {
  const others = (device().seats ?? []).filter((seat) => seat.code !== code);
  saveDevice({ seats: (room ? [{ room, code, leftBy }, ...others] : others).slice(0, MAX_SEATS) });
}
