// Being the same player, in the same place, on one socket after another.

/** @import { Socket } from "./socket.js" */
/** @import { View } from "./types.js" */

import { device, saveDevice, saveSeat, saveTab, tab } from "./memory.js";

/**
 * The key that this tab logged in with, which goes when the page does.
 * @type {string | null}
 */
let keyInHand = null;
/** @type {View | null} */
let lastView = null;

/**
 * @param {string | null} key
 * @param {boolean} stays Whether the player chose to stay logged in.
 */
export function keepKey(key, stays) {
  keyInHand = key;
  saveDevice({ key: stays ? key : null });
}

export function ownKey() {
  return keyInHand ?? device().key;
}

/**
 * Takes over from this tab's last socket, or else starts afresh under the same name.
 * @param {Socket} socket
 * @returns {Promise<"resumed" | "afresh" | "elsewhere">} The last is for an account that is in use.
 */
export async function identify(socket) {
  lastView = null;
  if (tab.code && !(await socket.ask(`resume ${tab.code}`))) return "resumed";
  if (tab.code) saveSeat(tab.code, null);
  const key = ownKey();
  const refusal = key ? await socket.ask(`relogin ${key}`) : null;
  if (refusal?.code === "wrong_key") keepKey(null, false);
  const { name } = device();
  // If another tab has the name, this one is a guest.
  if (name && !ownKey()) await socket.ask(`name ${name}`);
  return refusal?.code === "name_in_use" ? "elsewhere" : "afresh";
}

/**
 * Keeps what the next socket will need.
 * @param {View} view
 */
export function remember(view) {
  const room = view.spot?.kind === "join" ? view.spot.name : null;
  if (view.code !== tab.code || room !== tab.room || !lastView) {
    if (tab.code) saveSeat(tab.code, null);
    if (view.code) saveSeat(view.code, room);
  }
  if (lastView?.standing === "registered" && view.standing !== "registered") {
    keepKey(null, false);
    saveDevice({ name: null });
  }
  if (view.standing !== "guest" && view.name !== lastView?.name) saveDevice({ name: view.name });
  saveTab({ code: view.code, room, isRegistered: view.standing === "registered" });
  lastView = view;
}

addEventListener("pagehide", () => {
  // The device may be a school's, so a login is never taken up again unasked.
  if (tab.code && tab.room && lastView && !tab.isRegistered)
    saveSeat(tab.code, tab.room, lastView.name);
});
