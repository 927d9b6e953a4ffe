// Being the same player, in the same place, on a new socket.

/** @import { Socket } from "./socket.js" */
/** @import { Banner, Key, Reply, State, View } from "./types.js" */

import { device, takeBack, unattended } from "./device.js";
import { forgetKey, keyOf } from "./keys.js";
import { state, update } from "./state.js";

/**
 * Resumes the player by her code. If the server no longer has her, this sets up a new guest as
 * nearly like her as it can.
 * @param {Socket} socket
 * @param {() => Promise<View>} latestView
 * @param {() => void} onCodeEnded
 * @param {boolean} isAsked Whether she may take her account from another connection.
 * @returns {Promise<Partial<State>>} What she has to be told.
 */
export async function arrive(socket, latestView, onCodeEnded, isAsked) {
  const { code, last } = state;
  const [, reply, { frame }] = await Promise.all([
    socket.ask("screen on"),
    code ? socket.ask(`resume ${code}`) : null,
    latestView(),
  ]);
  // A code that came with no view is that of a guest whose setting up was cut off.
  if (reply && !reply.error && (!last || last.code === code)) return {};
  if (!code && (await takeOverClosedTab(socket))) return latestView().then(() => ({}));
  onCodeEnded();
  update({ code: frame.code, dialogs: [] });

  const isProjector = state.link?.kind === "cup";
  const key = isProjector ? null : (keyOf(last?.name) ?? device().keys[0]);
  const login = key && (await socket.ask(`${isAsked ? "login" : "relogin"} ${key.key}`));
  const name = last?.account === "named" ? last.name : device().name;
  const needsName = name && !isProjector && (!login || login.error);
  const naming = needsName ? await socket.ask(`name ${name}`) : null;
  if (last?.rejoin_line) await socket.ask(last.rejoin_line);
  const now = await latestView();

  const banner = key && login?.error ? aboutKey(key, login) : null;
  const isWatchingOn = now.frame.permalink?.kind === "watch" && (now.game || now.standings);
  const isLoggedOut = last?.account === "registered" && now.frame.account !== "registered";
  const problems = [
    !isWatchingOn && last?.loss,
    isLoggedOut && !banner && "You were logged out. To log in again, press the name at the top.",
    last?.account === "named" && naming?.error && `You are no longer ${name}. ${naming.text}`,
  ];
  return { banner, dialogs: [], problem: problems.filter(Boolean).join(" ") };
}

/**
 * A new tab goes on where a guest's closed tab left off, unless its link leads to some room. The
 * device may be a school's, so a login is never taken up in this way.
 * @param {Socket} socket
 */
async function takeOverClosedTab(socket) {
  if (state.link && state.link.kind !== "enter") return false;
  const seats = await unattended(device().seats.filter(({ isAccount }) => isAccount === false));
  return !(await takeBack(seats, (line) => socket.ask(line))).error;
}

/**
 * @param {Key} key
 * @param {Reply} refusal
 * @returns {Banner}
 */
function aboutKey({ name, key }, { error, text }) {
  if (error === "name_in_use") {
    const choice = { label: "Continue here", lines: [`login ${key}`] };
    return { text: "You are logged in somewhere else.", choice };
  }
  if (error !== "wrong_key") return { text };
  // The server may only have been started on the wrong records, so the key is not thrown away.
  return {
    text: `The key of ${name} no longer works here.`,
    choice: { label: "Forget it" },
    act: () => forgetKey(name),
  };
}
