// Where login keys are kept. The device may be a school's, so it keeps one only when asked to.

/** @import { Frame, Key } from "./types.js" */

import { device, saveDevice } from "./device.js";
import { ITEM, load, save } from "./storage.js";

/** The one that this page logged in with, for a return after a restart. @type {Key | null} */
let inHand = null;

/**
 * @param {Key} key
 * @param {boolean} stays Whether the player chose to stay logged in.
 */
export function keepKey(key, stays) {
  const others = device().keys.filter(({ name }) => name !== key.name);
  inHand = key;
  // If the device has this account's key already, a new one takes its place.
  if (stays || others.length < device().keys.length) saveDevice({ keys: [key, ...others] });
}

/** @param {string | null | undefined} owner */
export function forgetKey(owner) {
  if (inHand?.name === owner) inHand = null;
  saveDevice({ keys: device().keys.filter(({ name }) => name !== owner) });
}

export function forgetKeyInHand() {
  inHand = null;
}

/** @param {string | null | undefined} owner */
export function keyOf(owner) {
  return [inHand, ...device().keys].find((key) => key && key.name === owner);
}

/**
 * Keeps a key that is on the screen across a reload. The history would leave copies of it.
 * @param {Key | null} key
 */
export function saveShownKey(key) {
  save("sessionStorage", ITEM, key);
}

/**
 * The key that was on the screen, if the player is back as its owner. Otherwise it is forgotten.
 * @param {Key | null} shown
 * @param {Frame} frame
 */
export function recallShownKey(shown, { name, account }) {
  shown ??= load("sessionStorage", ITEM);
  const key = account === "registered" && shown?.name === name ? shown : null;
  saveShownKey(key);
  return key;
}
