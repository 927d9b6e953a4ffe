// The game: the board, who plays it, whose move it is, and stepping through it afterwards.

/** @import { Game, State } from "./types.js" */

import { play } from "./actions.js";
import { find, isNew, isolated, make, stroke, write } from "./dom.js";
import { state, update } from "./state.js";

/** @type {Partial<Record<string, string[]>>} */
const STROKES = {
  X: ["M28 28l44 44", "M72 28L28 72"],
  O: ["M50 25a25 25 0 0 0 0 50a25 25 0 0 0 0-50"],
};
/** @type {Partial<Record<string, number>>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 };
const MARKS = ["X", "O"];
const HURRY_SECONDS = 10;

const board = find("board", HTMLElement);
const strike = find("strike", SVGElement);
const sides = find("sides", HTMLElement);
const headline = find("headline", HTMLElement);
const buttons = Array.from({ length: 9 }, () => make("button", "square"));
const clock = make("span", "clock");

board.prepend(...buttons);
buttons.forEach((button, index) => {
  button.dataset.number = String(index + 1);
  button.addEventListener("click", () => play(index + 1));
  button.addEventListener("keydown", (event) => {
    const by = ARROWS[event.key];
    if (by) buttons[index + by]?.focus();
    if (by) event.preventDefault();
  });
});
addEventListener("keydown", ({ key, target, repeat, ctrlKey, altKey, metaKey }) => {
  const isForAnother = target instanceof HTMLInputElement || repeat || ctrlKey || altKey || metaKey;
  const isCovered = state.dialogs.length > 0 || state.link || state.key;
  if (/^[1-9]$/.test(key) && !isForAnother && !isCovered) void play(Number(key));
});
find("earlier", HTMLElement).addEventListener("click", () => stepBy(-1));
find("later", HTMLElement).addEventListener("click", () => stepBy(1));
setInterval(drawClock, 250);

/**
 * @param {State} state
 * @param {Game | null} game
 */
export function drawGame(state, game) {
  const isLive = state.connection.state === "live";
  const step =
    state.dialogs.at(-1)?.dialog === "review" ? game?.review?.[state.reviewed] : undefined;
  const isDue = isLive && !state.move && game?.turn;
  document.title = isDue ? "Your move! – Tic-tac-toe" : "Tic-tac-toe";
  document.body.dataset.game = game?.mover ? "on" : "over";
  find("stepper", HTMLElement).hidden = !step;
  write(find("step", HTMLElement), step?.text ?? "");

  // A page that is cut off does not know whose move it is.
  const said = !game || !isLive ? "" : state.move ? "Sending…" : game.headline;
  headline.classList.toggle("waiting", Boolean(game?.mover && !isDue));
  if (isNew(headline, [said, game?.tally])) {
    const tally = make("span", "aside", ...isolated(game?.tally ?? ""));
    headline.replaceChildren(make("strong", "", ...isolated(said)), tally);
  }
  write(find("announcer", HTMLElement), game && said ? `${lastMove(game)}${said}.` : "");
  if (!game) return;

  drawSquares(step ? afterMove(game, state.reviewed) : game, step?.better, state);
  if (isNew(sides, [game.sides, game.mover])) {
    const cards = game.sides.map((side, index) => cardOf(MARKS[index] ?? "", side, game.mover));
    sides.replaceChildren(...cards);
  }
  drawClock();
}

/**
 * @param {Game} game
 * @param {number[] | undefined} better The squares that a review names.
 * @param {State} state
 */
function drawSquares({ board: marks, turn, mover, last, hint, winning_lines = [] }, better, state) {
  board.className = mover ?? "";
  board.classList.toggle("numbered", Boolean(better || hint));
  board.classList.toggle("won", winning_lines.length > 0);
  buttons.forEach((button, index) => {
    const square = index + 1;
    const isPending = state.move?.square === square;
    const mark = (isPending ? mover : marks[index]?.replace(".", "")) ?? "";
    const accents = {
      pending: isPending,
      winning: winning_lines.flat().includes(square),
      last: square === last,
      hint: square === hint || better?.includes(square),
    };
    const label = [`Square ${square}`, mark, isPending && "pending"].filter(Boolean).join(", ");
    button.setAttribute("aria-label", label);
    button.setAttribute("aria-disabled", String(!turn || Boolean(mark || state.move)));
    button.dataset.accent = Object.entries(accents).find(([, has]) => has)?.[0] ?? "";
    if (isNew(button, mark)) button.replaceChildren(...(mark ? [pictureOf(mark)] : []));
  });
  if (isNew(strike, winning_lines)) {
    strike.setAttribute("class", marks[(winning_lines[0]?.[0] ?? 0) - 1] ?? "");
    strike.replaceChildren(...winning_lines.map((line) => stroke(lineThrough(line))));
  }
}

/**
 * The game as it was after one move of its review.
 * @param {Game} game
 * @param {number} index
 * @returns {Game}
 */
function afterMove(game, index) {
  const squares = (game.review ?? []).map(({ square }) => square);
  const later = squares.slice(index + 1);
  return {
    ...game,
    board: [...game.board].map((mark, at) => (later.includes(at + 1) ? "." : mark)).join(""),
    last: squares[index],
    winning_lines: later.length > 0 ? [] : game.winning_lines,
  };
}

/** @param {number} by */
function stepBy(by) {
  const reviewed = state.reviewed + by;
  if (state.view?.game?.review?.[reviewed]) update({ reviewed });
}

/**
 * For a screen reader.
 * @param {Game} game
 */
function lastMove({ board, last, mover, sides }) {
  const mark = last && mover && board[last - 1];
  return mark ? `${sides[MARKS.indexOf(mark)]?.[0] || mark} played ${last}. ` : "";
}

/**
 * From a little before the middle of one square to a little after that of another.
 * @param {number[]} line
 */
function lineThrough([first = 0, , last = 0]) {
  /** @type {((square: number) => number)[]} */
  const axes = [(square) => (square - 1) % 3, (square) => Math.floor((square - 1) / 3)];
  /** @type {(square: number, other: number) => number[]} */
  const beyond = (square, other) =>
    axes.map((at) => 50 + 100 * at(square) + 19 * (at(square) - at(other)));
  return `M${beyond(first, last).join()}L${beyond(last, first).join()}`;
}

/** @param {string} mark */
function pictureOf(mark) {
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  picture.setAttribute("viewBox", "0 0 100 100");
  picture.setAttribute("class", mark);
  picture.setAttribute("aria-hidden", "true");
  picture.append(...(STROKES[mark] ?? []).map(stroke));
  return picture;
}

/**
 * @param {string} mark
 * @param {[string, string]} side
 * @param {string | undefined} mover
 */
function cardOf(mark, [name, about], mover) {
  const words = make(
    "span",
    "words",
    make("span", "unseen", `${mark}: `),
    make("bdi", "", name || `Player ${mark}`),
    make("span", "aside", about),
  );
  const card = make("div", `side ${mark}`, pictureOf(mark), words);
  card.classList.toggle("mover", mark === mover);
  if (mark === mover) card.append(clock);
  return card;
}

function drawClock() {
  const { view, connection } = state;
  const atFirst = view?.game?.seconds_left;
  if (!view || atFirst === undefined || connection.state !== "live") return write(clock, "");
  const seconds = Math.max(0, Math.ceil(atFirst - (Date.now() - view.time) / 1000));
  write(clock, `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`);
  clock.classList.toggle("hurry", seconds <= HURRY_SECONDS);
}
