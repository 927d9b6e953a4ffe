// A tournament's table, which is made as large as its rows allow.

/** @import { Standings } from "./types.js" */

import { find, make, write } from "./dom.js";

const ROWS_PER_COLUMN = 16;
const MAX_COLUMNS = 4;
/** @type {Partial<Record<string, string>>} */
const STATES = { away: "cut off", out: "out" };

const list = find("cup-rows", HTMLElement);
const progress = find("cup-progress", HTMLProgressElement);

/**
 * @param {string} name
 * @param {string} state
 */
export function drawCupHeading(name, state) {
  write(find("cup-name", HTMLElement), name);
  write(find("cup-state", HTMLElement), state);
}

/** @param {Standings} standings */
export function drawStandings({ name, over, decided, games, rows }) {
  const hasResults = over || decided > 0;
  const state = hasResults ? `${decided} of ${games} games decided` : `${rows.length} entered`;
  drawCupHeading(name, over ? "Final standings" : state);
  progress.max = Math.max(games, 1);
  progress.value = decided;

  const columns = Math.min(Math.ceil(rows.length / ROWS_PER_COLUMN), MAX_COLUMNS) || 1;
  list.style.setProperty("--columns", String(columns));
  list.style.setProperty("--rows", String(Math.ceil(rows.length / columns) || 1));
  list.replaceChildren(
    ...rows.map((row, index) => {
      const record = hasResults ? `${row.won}W ${row.drawn}D ${row.lost}L` : "";
      return make(
        "li",
        hasResults && row.rank === 1 ? "leader" : row.state,
        make("span", "rank", String(hasResults ? row.rank : index + 1)),
        make("bdi", "", row.name),
        make("span", "record", STATES[row.state] ?? record),
        make("span", "points", hasResults ? String(row.points) : ""),
      );
    }),
  );
}
