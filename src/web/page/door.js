// An invitation, before it is taken up. Nothing is joined until a press, so a link preview or a mail
// scanner takes no seat.

/** @import { Refusal, View } from "./types.js" */

import { find, isNew, write } from "./dom.js";
import { isSameName } from "./links.js";
import { device, saveSeat, tab } from "./memory.js";

const form = find("door", HTMLFormElement);
const name = find("door-name", HTMLInputElement);
const resume = find("door-continue", HTMLElement);
const watch = find("door-watch", HTMLElement);

/** The room that the player is invited to. @type {string | null} */
export let room = null;

/** @param {string | null} invitedTo */
export function setDoor(invitedTo) {
  room = invitedTo;
  watch.hidden = true;
}

/** @param {(lines: string[]) => Promise<Refusal | null | undefined>} send Gives undefined if it cannot. */
export function listenToDoor(send) {
  /** @param {{ code: string }[]} own */
  const takeBack = async (own) => {
    for (const { code } of own) {
      if (!(await send([`resume ${code}`]))) return true;
      saveSeat(code, null);
    }
    drawButtons();
    return false;
  };
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    // Her closed tab still has its place in the room, and must not become her opponent.
    const typed = name.value.trim();
    const own = seats().filter(({ leftBy }) => leftBy && (!typed || isSameName(leftBy, typed)));
    if (await takeBack(own)) return;
    const naming = typed && !name.disabled ? [`name ${typed}`] : [];
    const refusal = await send([...naming, `join ${room}`]);
    if (refusal?.code === "room_full" || refusal?.code === "room_held") watch.hidden = false;
  });
  resume.addEventListener("click", () => void takeBack(seats()));
  watch.addEventListener("click", () => void send([`watch ${room}`]));
}

/** @param {View} view */
export function drawDoor(view) {
  form.hidden = !room;
  if (isNew(form, [room, view.name]))
    name.value = view.standing === "guest" ? "" : (view.name ?? "");
  name.disabled = view.standing === "registered";
  write(find("door-back", HTMLElement), view.game?.is_own ? "Back to my game" : "Menu");
  drawButtons();
}

/** Someone who has had a seat in the room most likely wants it back. */
function drawButtons() {
  resume.hidden = seats().length === 0;
  find("door-play", HTMLElement).classList.toggle("primary", resume.hidden);
}

/** The seats that other tabs on this device have had in the room. */
function seats() {
  return (device().seats ?? []).filter(
    (seat) => isSameName(room, seat.room) && seat.code !== tab.code,
  );
}
