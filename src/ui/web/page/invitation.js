// The link to send to a friend, or to show on a projector.

/** @import { Invitation } from "./types.js" */

import { find, isNew, offerToCopy, write } from "./dom.js";

/** The light border that a QR code needs, in modules. */
const MARGIN = 4;

const section = find("invitation", HTMLElement);
const link = find("link", HTMLInputElement);
const share = find("share", HTMLElement);

offerToCopy(find("copy-link", HTMLButtonElement), link);
share.hidden = !("share" in navigator);
share.addEventListener("click", () => {
  // It fails when the person cancels, which is no error.
  navigator.share({ title: "Tic-tac-toe", url: link.value }).catch(() => undefined);
});

/** @param {Invitation | null} invitation */
export function drawInvitation(invitation) {
  section.hidden = !invitation;
  if (!invitation || !isNew(section, invitation)) return;
  link.value = invitation.link;
  write(find("cup-link", HTMLElement), invitation.link);
  for (const id of ["join-line", "enter-line"]) write(find(id, HTMLElement), invitation.line);
  write(find("reach", HTMLElement), invitation.warning ?? "");

  const rows = invitation.qr_code ?? [];
  const side = rows.length + 2 * MARGIN;
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/#+/g)].map(({ index, 0: run }) => `M${index} ${y}h${run.length}v1H${index}z`),
  );
  find("qr", SVGElement).setAttribute("viewBox", `${-MARGIN} ${-MARGIN} ${side} ${side}`);
  const paper = { x: -MARGIN, y: -MARGIN, width: side, height: side };
  for (const [name, value] of Object.entries(paper))
    find("qr-paper", SVGElement).setAttribute(name, String(value));
  find("qr-path", SVGElement).setAttribute("d", runs.join(""));
}
