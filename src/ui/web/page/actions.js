// What the player can do. Each of these ends where it is if the socket is lost.

/** @import { Choice, Entry, Reply } from "./types.js" */

import { seatsAt } from "./device.js";
import { isSameLink } from "./links.js";
import { ask } from "./session.js";
import { CutOff } from "./socket.js";
import { addToLog, logWithout, state, update } from "./state.js";

/**
 * Runs what a press sends, and shows any refusal beside the buttons.
 * @param {string} label What was pressed. It looks busy meanwhile, and nothing else can be sent.
 * @param {() => Promise<Reply>} task
 */
export async function press(label, task) {
  if (state.pressed !== null || state.connection.state !== "live") return null;
  update({ pressed: label, problem: "", log: logWithout("news", "answer", "refusal") });
  try {
    const reply = await task();
    if (reply.error) update({ problem: reply.text });
    return reply;
  } finally {
    update({ pressed: null });
  }
}

/**
 * Gives the reply to the first line that is refused, or else to the last.
 * @param {string[]} lines
 */
async function askAll(lines) {
  /** @type {Reply} */
  let reply = { text: "" };
  for (const line of lines) if (!reply.error) reply = await ask(line);
  return reply;
}

/**
 * @param {Choice} choice
 * @returns {Promise<boolean>} Whether it was done.
 */
export async function pick({ label, lines, opens }) {
  const reply = lines ? await press(label, () => askAll(lines)) : { text: "" };
  if (!reply || reply.error) return false;
  if (opens) {
    const dialogs = state.dialogs.filter(({ dialog }) => opens !== "now" && dialog !== opens);
    if (opens !== "now") dialogs.push({ dialog: opens, text: reply.text });
    update({ dialogs, problem: "", reviewed: 0 });
  }
  return true;
}

/**
 * However late or often the line is sent, its turn's id lets it make only one move.
 * @param {number} square
 */
export async function play(square) {
  const game = state.view?.game;
  if (state.connection.state !== "live" || state.move) return;
  if (!game?.turn || game.board[square - 1] !== ".") return;
  update({ move: { square, board: game.board }, dialogs: [], problem: "" });
  const { error, text } = await ask(`move ${square} ${game.turn}`);
  if (error) update({ move: null, problem: text });
}

/**
 * @param {string} text Chat, or a command after a slash.
 * @returns {Promise<boolean>} Whether it may have arrived. If not, it goes back in the box.
 */
export async function say(text) {
  if (state.connection.state !== "live") return false;
  update({ log: logWithout("answer", "refusal") });
  const reply = text.startsWith("/") ? await ask(text) : await chat(text);
  if (reply.text) addToLog({ kind: reply.error ? "refusal" : "answer", text: reply.text });
  return !reply.error;
}

/**
 * @param {string} text
 * @returns {Promise<Reply>}
 */
async function chat(text) {
  /** @type {Entry} */
  const entry = { kind: "own", from: state.last?.name ?? "", text, delivery: "sending" };
  /** @param {Entry[]} entries */
  const become = (...entries) =>
    update({ log: state.log.flatMap((it) => (it === entry ? entries : it)) });
  addToLog(entry);
  try {
    const reply = await ask(`say ${text}`);
    become(...(reply.error ? [] : [{ ...entry, delivery: undefined }]));
    return reply;
  } catch (error) {
    if (error instanceof CutOff) become({ ...entry, delivery: "unsure" });
    throw error;
  }
}

/** Goes where the link leads, as far as that takes no seat. */
export async function followLink() {
  const { link, view, connection } = state;
  if (!link || !view || connection.state !== "live") return;
  const { permalink, rejoin_line, loss } = view.frame;
  const isFree = permalink?.kind === "watch" || !(rejoin_line || loss || view.game);
  const target = link.kind === "cup" ? { kind: "watch", name: `#${link.name}` } : link;
  /** @type {Reply} */
  let reply = { text: "" };
  if (isSameLink(target, permalink)) {
    if (link.kind !== "cup") update({ link: null });
  } else if (target.kind === "watch") {
    reply = await ask(`watch ${target.name}`);
    if (link.kind !== "cup") update({ link: null });
  } else if (link.kind === "join" && isFree && seatsAt(link, state.code).length === 0) {
    // Watching the room shows whether it is full, and whether its name can be right.
    if (view.game || !isSameLink({ ...link, kind: "watch" }, permalink))
      reply = await askAll(["menu", `watch =${link.name}`]);
  }
  if (reply.error) update({ link: null, problem: aboutLink(reply) });
}

/** @param {Reply} refusal */
export function aboutLink({ error, text }) {
  const isBroken = error === "bad_name" || error === "line_too_long";
  return isBroken ? "This link is not complete. Ask for it again." : text;
}
