// Draws the whole page from the state, by handing each part its share.

/** @import { State } from "./types.js" */

import { pick } from "./actions.js";
import { drawBanners } from "./banners.js";
import { drawGame } from "./board.js";
import { find, guard, isNew, write } from "./dom.js";
import { drawInvitation } from "./invitation.js";
import { drawJoinForm } from "./join-form.js";
import { drawKey } from "./key.js";
import { drawOffer } from "./offer.js";
import { handle } from "./session.js";
import { drawStandings } from "./standings.js";
import { drawTalk } from "./talk.js";

const { body } = document;
const me = find("me", HTMLElement);
const goOn = find("continue", HTMLElement);

goOn.addEventListener("click", () => handle({ type: "asked" }));

/** @param {State} state */
export function draw(state) {
  const { view, link, dialogs, key } = state;
  const focused = document.activeElement;
  const dialog = dialogs.at(-1)?.dialog;
  const [offer, keepsPicture] = view?.offers[dialog ?? "now"] ?? [];
  const isProjector = link?.kind === "cup";
  const isInvited = ["join", "enter"].includes(link?.kind ?? "");
  const panel = !view ? "none" : key ? "key" : isInvited && !dialog ? "join" : "offer";

  // Only a game that is still on matters more than a new key.
  const shown = keepsPicture && !isInvited && (!key || view?.game?.mover) ? view : null;
  const game = (!isProjector && shown?.game) || null;
  const invitation = shown?.frame.invitation ?? null;
  const pictures = { projector: isProjector, standings: shown?.standings, game };
  const [picture] = Object.entries(pictures).find(([, has]) => has) ?? ["menu"];
  Object.assign(body.dataset, { picture, panel, dialog: dialog ?? "now" });
  body.classList.toggle("has-qr", Boolean(invitation?.qr_code));
  body.classList.toggle("busy", state.pressed !== null);

  drawConnection(state);
  drawGame(state, game);
  drawInvitation(invitation);
  const why = [offer?.detail, offer?.heading].filter(Boolean).join(" ");
  drawStandings(shown?.standings ?? null, isProjector ? link.name : "", why);
  drawOffer(state, (panel === "offer" && offer) || null);
  drawJoinForm(state, panel === "join");
  drawKey(state);
  drawBanners(state);
  drawTalk(state);
  write(find("problem", HTMLElement), state.problem);
  const nameChoice = key ? undefined : view?.frame.name_choice;
  me.hidden = !nameChoice;
  write(me, nameChoice?.label ?? "");
  me.onclick = () => nameChoice && pick(nameChoice);

  const isNewPlace = isNew(body, [view?.frame.scene, dialog, panel]);
  if (isNewPlace) guard(body);
  const isLost = focused && focused !== body && !isInSight(focused);
  // The focus must not be lost with the button that had it, nor stay for a second Enter.
  if (isLost || (isNewPlace && (dialog || key || !focused?.matches("#words, .square")))) {
    const first = [...document.querySelectorAll("#answer, #password, #panel h2")].filter(isInSight);
    /** @type {HTMLElement | undefined} */ (first.at(-1))?.focus({ preventScroll: !isNewPlace });
  }
}

/** @param {State} state */
function drawConnection({ connection }) {
  const reason = "reason" in connection ? connection.reason : "";
  const isStopped = connection.state === "stopped";
  const status = reason ? `${reason} Trying again…` : "Connecting…";
  body.dataset.connection = connection.state;
  body.classList.toggle("retrying", Boolean(reason) && !isStopped);
  write(find("status", HTMLElement), connection.state === "live" || isStopped ? "" : status);
  find("stopped", HTMLElement).hidden = !isStopped;
  write(find("why-stopped", HTMLElement), isStopped ? reason : "");
  goOn.hidden = !(isStopped && connection.canReturn);
}

/** @param {Element} element */
function isInSight(element) {
  return element.getClientRects().length > 0;
}
