// The connection's one state, and the one function that changes it. Nothing here has any effect.
//
//   connecting -> resuming -> live
//   any of those -> waiting -> connecting, by itself
//   any of those -> stopped -> connecting, only by a press

/** @import { Connection, ConnectionEvent } from "./types.js" */

const LONGEST_PAUSE = 8000;

/** @type {Connection} */
export const START = { state: "connecting", failures: 0, reason: "" };

/**
 * Gives the same object if the event changes nothing.
 * @param {Connection} now
 * @param {ConnectionEvent} event
 * @returns {Connection}
 */
export function next(now, event) {
  if (now.state === "stopped") {
    const returns = event.type === "asked" && now.canReturn;
    return returns ? { state: "connecting", failures: 0, reason: "", isAsked: true } : now;
  }
  if (event.type === "lost") {
    const { text, then } = event.closing ?? { text: "Cut off.", then: "retry" };
    if (then !== "retry") return { state: "stopped", reason: text, canReturn: then === "ask" };
    return { state: "waiting", reason: text, failures: "failures" in now ? now.failures + 1 : 1 };
  }
  switch (now.state) {
    case "connecting":
      if (event.type === "opened") return { ...now, state: "resuming" };
      // A try that began on the old network would only run out of time.
      return event.type === "woke" && now.failures > 0 ? { ...now } : now;
    case "resuming":
      return event.type === "arrived" ? { state: "live" } : now;
    case "waiting":
      return ["retry", "woke"].includes(event.type) ? { ...now, state: "connecting" } : now;
    case "live":
      return now;
  }
}

/**
 * Milliseconds until the next try.
 * @param {number} failures
 * @param {number} chance From 0 to 1. It keeps a whole class from coming back at one moment.
 */
export function pause(failures, chance) {
  return Math.min(125 * 2 ** failures, LONGEST_PAUSE) * (0.5 + chance);
}
