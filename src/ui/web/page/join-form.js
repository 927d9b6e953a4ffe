// An invitation, before it is taken up. Nothing is joined until a press, so a link preview or a mail
// scanner takes no seat.

/** @import { Link, Reply, State } from "./types.js" */

import { aboutLink, pick, press } from "./actions.js";
import { seatsAt, takeBack, unattended } from "./device.js";
import { find, isNew, write } from "./dom.js";
import { ask } from "./session.js";
import { state, update } from "./state.js";

const form = find("join-form", HTMLFormElement);
const name = find("join-name", HTMLInputElement);
const resume = find("join-continue", HTMLElement);
const back = find("join-back", HTMLElement);

form.addEventListener("submit", (event) => {
  event.preventDefault();
  const { link } = state;
  if (link) void press("Play", () => accept(link)).then(closeUnlessRefused);
});
resume.addEventListener("click", () => {
  const seats = seatsAt(state.link, state.code);
  void press("Continue here", () => takeBack(seats, ask)).then(closeUnlessRefused);
});
back.addEventListener("click", async () => {
  const lines = state.last?.permalink?.kind === "watch" ? ["menu"] : undefined;
  if (await pick({ label: "Menu", lines, opens: "now" })) update({ link: null });
});

/**
 * @param {State} state
 * @param {boolean} isShown
 */
export function drawJoinForm({ link, view, code }, isShown) {
  form.hidden = !isShown;
  if (!isShown || !view) return;
  const { account, name: own, permalink } = view.frame;
  if (isNew(form, [link, own])) name.value = name.defaultValue = (account !== "guest" && own) || "";
  name.disabled = account === "registered";
  const occasion = link?.kind === "enter" ? "a tournament" : "a game";
  write(find("join-heading", HTMLElement), `You are invited to ${occasion}`);
  const game = permalink?.kind === "watch" ? null : view.game;
  write(back, game?.mover ? "Back to my game" : game ? "Back" : "Menu");
  // Someone who has had a seat in the room most likely wants it back.
  resume.hidden = seatsAt(link, code).length === 0;
  find("join-play", HTMLElement).classList.toggle("primary", resume.hidden);
}

/**
 * @param {Link} link
 * @returns {Promise<Reply>}
 */
async function accept(link) {
  const typed = name.value.trim();
  // Her closed tab still has its place in the room, and must not become her opponent.
  const own = typed === name.defaultValue ? await unattended(seatsAt(link, state.code)) : [];
  if (own.some(({ isAccount }) => isAccount)) {
    // The device may be a school's, so a login is never taken up again unasked.
    const text = "This device has a place in the room. Press Continue here, or give another name.";
    return { error: "has_a_seat", text };
  }
  const resumed = await takeBack(own, ask);
  if (!resumed.error) return resumed;

  const naming = typed && !name.disabled ? await ask(`name ${typed}`) : null;
  if (naming?.error) {
    name.value = name.defaultValue;
    return { ...naming, text: `${naming.text} Press Play to go on as ${state.last?.name}.` };
  }
  let reply = await ask(`${link.kind} ${link.name}`);
  if (reply.error === "room_full" || reply.error === "room_held")
    reply = await ask(`watch =${link.name}`);
  return { ...reply, text: aboutLink(reply) };
}

/** @param {Reply | null} reply */
function closeUnlessRefused(reply) {
  if (reply && !reply.error) update({ link: null });
}
