// Does what each state of the connection calls for, and takes in what the server sends.

/** @import { ConnectionEvent, Message, View, Whereabouts } from "./types.js" */

import { arrive } from "./arrival.js";
import { next, pause } from "./connection.js";
import { saveDevice, saveSeat } from "./device.js";
import { find } from "./dom.js";
import { forgetKey, forgetKeyInHand, keepKey, recallShownKey, saveShownKey } from "./keys.js";
import { isSameLink } from "./links.js";
import { CutOff, Socket } from "./socket.js";
import { addToLog, logWithout, state, update } from "./state.js";

const PROBE_INTERVAL = 15_000;
/** How long a resume code outlasts its socket, at the least. */
const HOLD = 10 * 60_000;

/** @type {Socket | null} */
let socket = null;
/** What this socket has been sent. It is a new guest's until the player is back. @type {View} */
let latest;
/** When a live connection was last heard from. */
let lastHeard = 0;
let retry = 0;
/** @type {() => void} */
let arrived;

/** @param {() => void} onArrival Is called each time that the connection is live again. */
export function connect(onArrival) {
  arrived = onArrival;
  enter();
  const wake = () => {
    if (!document.hidden) handle({ type: "woke" });
    probe();
  };
  // A phone drops its sockets when it leaves the browser, and often says nothing.
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pageshow", ({ persisted }) => persisted && wake());
  setInterval(probe, PROBE_INTERVAL);
}

/** @param {ConnectionEvent} event */
export function handle(event) {
  const connection = next(state.connection, event);
  if (connection === state.connection) return;
  update({ connection });
  enter();
}

/**
 * Sends a line for the player. It fails with `CutOff` unless the connection is live to the end.
 * @param {string} line
 */
export function ask(line) {
  if (socket && state.connection.state === "live") return socket.ask(line);
  return Promise.reject(new CutOff());
}

/** A view comes just after its line's `ok`, so this waits for that of one more, empty line. */
export async function latestView() {
  await socket?.ask("");
  return latest;
}

/** A script cannot see pings, but an empty line gets its `ok`. */
function probe() {
  void ask("");
}

function enter() {
  const { connection } = state;
  clearTimeout(retry);
  if (connection.state === "resuming") return void resume(Boolean(connection.isAsked));
  if (connection.state === "live") return arrived();
  socket?.close();
  if (connection.state === "connecting") {
    socket = new Socket({
      opened: () => handle({ type: "opened" }),
      lost: (closing) => handle({ type: "lost", closing }),
      received,
    });
  } else if (connection.state === "waiting") {
    retry = setTimeout(handle, pause(connection.failures, Math.random()), { type: "retry" });
  } else {
    // She was sent away on purpose, perhaps by her own login from a safer place.
    lastHeard = 0;
    update({ view: null, move: null, problem: "" });
  }
}

/** @param {boolean} isAsked */
async function resume(isAsked) {
  if (!socket) return;
  const onCodeEnded = () => Date.now() - lastHeard > HOLD && forgetKeyInHand();
  const news = await arrive(socket, latestView, onCodeEnded, isAsked);
  const { move } = state;
  const isMoveLost = move && latest.game?.board === move.board;
  show(latest);
  update({ key: recallShownKey(state.key, latest.frame), move: null, ...news });
  if (isMoveLost) update({ problem: "Your move did not arrive. Play it again." });
  lastHeard = Date.now();
  handle({ type: "arrived" });
}

/** @param {Message} message */
function received(message) {
  const isLive = state.connection.state === "live";
  if (isLive) lastHeard = Date.now();
  switch (message.type) {
    case "edition":
      latest = /** @type {View} */ ({});
      return reloadIfStale(message.edition);
    case "view":
      latest = merged(latest, message);
      return isLive && show(latest);
    case "chat":
      return addToLog({ kind: "other", from: message.from, text: message.text });
    case "news":
      return addToLog({ kind: "news", text: message.text });
    case "new_opponent":
      return update({ log: [] });
    case "key": {
      const key = { name: message.name, key: message.key };
      keepKey(key, false);
      saveShownKey(key);
      return update({ key });
    }
    case "logged_out":
      forgetKey(state.last?.name);
      saveDevice({ name: null });
      saveShownKey(null);
      return update({ log: [], key: null, dialogs: [] });
  }
}

/**
 * The server sends only the parts of a view that have changed.
 * @param {View} old
 * @param {Partial<View>} parts
 * @returns {View}
 */
function merged(old, parts) {
  const view = { ...old, ...parts, offers: { ...old.offers, ...parts.offers } };
  const game = view.frame.game && view.position && { ...view.frame.game, ...view.position };
  return { ...view, game, time: parts.position ? Date.now() : old.time };
}

/**
 * Makes a view the one that is drawn, and lets go of whatever it has made untrue.
 * @param {View} view
 */
function show(view) {
  const {
    scene,
    name,
    account,
    code,
    permalink,
    rejoin_line,
    loss,
    dialogs: available,
    banners,
  } = view.frame;
  const { game } = view;
  let { dialogs, log, problem, link } = state;
  if (scene !== state.last?.scene)
    [dialogs, log, problem] = [[], logWithout("answer", "refusal"), ""];
  if (!game && !view.frame.block_choice) log = log.filter(({ from }) => !from);
  // An invitation to a room that is full leads to watching it.
  if (game && link?.kind === "join" && isSameLink({ ...link, kind: "watch" }, permalink))
    link = null;

  const seat = seatOf(view.frame);
  if (JSON.stringify(seat) !== JSON.stringify(state.last && seatOf(state.last)))
    saveSeat(state.last?.code, seat);
  if (account === "named" && name !== state.last?.name) saveDevice({ name });
  const shown = banners.map((banner) => JSON.stringify(banner));
  update({
    ...{ view, code, log, problem, link },
    isTyping: state.isTyping && scene === state.last?.scene,
    last: { scene, name, account, code, permalink, rejoin_line, loss },
    dialogs: dialogs.filter(({ dialog }) => available.includes(dialog)),
    move: game?.turn && game.board === state.move?.board ? state.move : null,
    putAway: state.putAway.filter((banner) => shown.includes(banner)),
  });
}

/**
 * The place that the player would miss if this tab were closed.
 * @param {Whereabouts} whereabouts
 */
function seatOf({ code, account, permalink, rejoin_line, loss }) {
  if (!code || permalink?.kind === "watch" || !(rejoin_line || loss)) return null;
  const room = permalink?.kind === "join" ? permalink.name : undefined;
  return { room, code, isAccount: account === "registered" };
}

/**
 * A page that was open across an upgrade may not understand the new server.
 * @param {string} edition
 */
function reloadIfStale(edition) {
  if (edition === find("edition", HTMLMetaElement).content || edition === state.reloadedFor) return;
  update({ reloadedFor: edition });
  location.reload();
}
