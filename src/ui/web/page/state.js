// All that the page knows. It changes only through `update`, and everything is drawn from it.

/** @import { Entry, State } from "./types.js" */

import { START } from "./connection.js";
import { savedTab } from "./history.js";

const MAX_ENTRIES = 100;

/** @type {Readonly<State>} */
export let state = {
  ...savedTab(),
  connection: START,
  view: null,
  pressed: null,
  move: null,
  isTyping: false,
  key: null,
  banner: null,
  problem: "",
};

/** @type {((state: State) => void)[]} */
export const listeners = [];

/** @param {Partial<State>} changes */
export function update(changes) {
  state = { ...state, ...changes };
  for (const listener of listeners) listener(state);
}

/** @param {Entry} entry */
export function addToLog(entry) {
  update({ log: [...state.log, entry].slice(-MAX_ENTRIES) });
}

/** @param {Entry["kind"][]} kinds */
export function logWithout(...kinds) {
  return state.log.filter(({ kind }) => !kinds.includes(kind));
}
