// A tournament's table. On a projector it is made as large as its rows allow.

/** @import { Standings } from "./types.js" */

import { find, isNew, make, write } from "./dom.js";

/** A row's height, in ems. */
const ROW = 1.45;
/** With fewer rows than this, the letters grow no larger. */
const FEWEST_ROWS = 5;

const list = find("cup-rows", HTMLElement);
const progress = find("cup-progress", HTMLProgressElement);

new ResizeObserver(fit).observe(list);

/**
 * @param {Standings | null} standings
 * @param {string} name For when there are none.
 * @param {string} why
 */
export function drawStandings(standings, name, why) {
  write(find("cup-name", HTMLElement), standings?.name ?? name);
  write(find("cup-state", HTMLElement), standings?.state ?? why);
  progress.hidden = !standings?.decided;
  progress.max = standings?.games || 1;
  progress.value = standings?.decided ?? 0;
  if (!isNew(list, [standings?.rows, name])) return;
  list.replaceChildren(
    ...(standings?.rows ?? []).map((row) =>
      make(
        "li",
        row.look,
        make("span", "rank", String(row.rank)),
        make("bdi", "", row.name),
        make("span", "record", row.record),
        make("span", "points", String(row.points ?? "")),
      ),
    ),
  );
  fit();
}

/** Picks the number of columns that allows the largest letters, with no name cut short. */
function fit() {
  const count = list.children.length;
  if (document.body.dataset.picture !== "projector" || count === 0) return;
  const { clientWidth, clientHeight } = list;
  list.className = "measuring";
  const ems = list.clientWidth / 100 + 0.6;
  list.className = "";

  let best = { columns: 1, rows: count, size: 0 };
  for (let columns = 1; columns <= count; columns++) {
    const rows = Math.ceil(count / columns);
    const tallest = clientHeight / Math.max(rows, FEWEST_ROWS) / ROW;
    const size = Math.min(tallest, clientWidth / columns / ems);
    if (size > best.size) best = { columns, rows, size };
  }
  for (const [name, value] of Object.entries(best)) list.style.setProperty(`--${name}`, `${value}`);
}
