// What this device remembers for all its tabs. If storage is refused, it lasts as long as the page.

/** @import { Key, Link, Reply } from "./types.js" */

import { isSameLink } from "./links.js";
import { ITEM, load, save } from "./storage.js";

const MAX_SEATS = 8;

/**
 * @typedef {{ room?: string, code: string, isAccount?: boolean }} Seat
 * @typedef {object} Device
 * @property {string | null} name
 * @property {Key[]} keys Those that a player chose to stay logged in with, newest first.
 * @property {Seat[]} seats The places that its tabs have or had in a game, a room or a tournament, newest first.
 */

/** @type {Device} */
let lastKnown = { name: null, keys: [], seats: [] };
/** @type {BroadcastChannel | undefined} */
let otherTabs;

/** It is read each time, because other tabs change it too. */
export function device() {
  // Version 0.4.0 stored a single key, beside its owner's name.
  const { key, ...stored } = load("localStorage", ITEM) ?? {};
  lastKnown = { ...lastKnown, ...stored, ...(key && { keys: [{ name: stored.name, key }] }) };
  return lastKnown;
}

/** @param {Partial<Device>} changes */
export function saveDevice(changes) {
  lastKnown = { ...device(), ...changes };
  save("localStorage", ITEM, lastKnown);
}

/**
 * Replaces the seat that `oldCode` led to, for a later tab to take back.
 * @param {string | null | undefined} oldCode
 * @param {Seat | null} seat
 */
export function saveSeat(oldCode, seat) {
  const others = device().seats.filter(({ code }) => code !== oldCode && code !== seat?.code);
  saveDevice({ seats: (seat ? [seat, ...others] : others).slice(0, MAX_SEATS) });
}

/**
 * The seats that other tabs have had in the room that `link` leads to.
 * @param {Link | null} link
 * @param {string | null} ownCode
 */
export function seatsAt(link, ownCode) {
  return device().seats.filter(
    ({ room, code }) => room && code !== ownCode && isSameLink({ kind: "join", name: room }, link),
  );
}

/** @param {() => string | null} ownCode */
export function answerOtherTabs(ownCode) {
  try {
    otherTabs = new BroadcastChannel(ITEM);
    otherTabs.addEventListener("message", ({ data }) => {
      if (data === "who") otherTabs?.postMessage(ownCode());
    });
  } catch {
    // This is refused along with storage, and then no tab knows of another's seat.
  }
}

/**
 * Leaves out the seats whose tabs are awake. A phone closes a tab without a word, so this asks.
 * @param {Seat[]} seats
 * @returns {Promise<Seat[]>}
 */
export function unattended(seats) {
  return new Promise((resolve) => {
    if (!otherTabs || seats.length === 0) return resolve(seats);
    otherTabs.onmessage = ({ data }) => {
      seats = seats.filter(({ code }) => code !== data);
      if (seats.length === 0) resolve(seats);
    };
    otherTabs.postMessage("who");
    setTimeout(() => resolve(seats), 1000);
  });
}

/**
 * Resumes the first of `seats` that the server still has.
 * @param {Seat[]} seats
 * @param {(line: string) => Promise<Reply>} ask
 * @returns {Promise<Reply>}
 */
export async function takeBack(seats, ask) {
  for (const { code } of seats) {
    const reply = await ask(`resume ${code}`);
    if (reply.error !== "wrong_code") return reply;
    saveSeat(code, null);
  }
  return { error: "wrong_code", text: "Your place in the room is gone." };
}
