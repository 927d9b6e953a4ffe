// The game: the board, who plays it, whose move it is, and stepping through it afterwards.

/** @import { Game, Side, Square } from "./types.js" */

import { find, isNew, isolated, make, stroke, write } from "./dom.js";

const STROKES = {
  X: ["M28 28l44 44", "M72 28L28 72"],
  O: ["M50 25a25 25 0 0 0 0 50a25 25 0 0 0 0-50"],
};
/** @type {Partial<Record<string, number>>} */
const ARROWS = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -3, ArrowDown: 3 };
const HURRY_SECONDS = 10;

const board = find("board", HTMLElement);
const strike = find("strike", SVGElement);
const sides = find("sides", HTMLElement);
const headline = find("headline", HTMLElement);
const announcer = find("announcer", HTMLElement);
const stepper = find("stepper", HTMLElement);
const buttons = Array.from({ length: 9 }, () => make("button", "square"));
const clock = make("span", "clock");
board.prepend(...buttons);

/** @type {Game | null} */
let shown = null;
/** When the move that is due will be too late. */
let deadline = 0;
/** Which move of the review is on the board, or null outside it. @type {number | null} */
let step = null;

/** @param {(line: string) => void} play */
export function listenToBoard(play) {
  /** @param {number} index */
  const press = (index) => {
    const line = shown?.squares[index]?.line;
    if (line) play(line);
  };
  buttons.forEach((button, index) => {
    button.addEventListener("click", () => {
      press(index);
    });
    button.addEventListener("keydown", (event) => {
      const by = ARROWS[event.key];
      if (by) buttons[index + by]?.focus();
      if (by) event.preventDefault();
    });
  });
  addEventListener("keydown", ({ key, target, repeat, ctrlKey, altKey, metaKey }) => {
    const isForAnother =
      target instanceof HTMLInputElement || repeat || ctrlKey || altKey || metaKey;
    if (/^[1-9]$/.test(key) && !isForAnother) press(Number(key) - 1);
  });
  find("earlier", HTMLElement).addEventListener("click", () => {
    stepBy(-1);
  });
  find("later", HTMLElement).addEventListener("click", () => {
    stepBy(1);
  });
  setInterval(drawClock, 250);
}

/** @param {Game | null} game As it has just come. It may be drawn much later. */
export function setClock(game) {
  deadline = performance.now() + 1000 * (game?.seconds_left ?? 0);
}

/**
 * @param {Game | null} game
 * @param {boolean} isReviewing
 */
export function drawGame(game, isReviewing) {
  shown = game;
  step = isReviewing && game?.review.length ? (step ?? 0) : null;
  stepper.hidden = step === null;
  document.title = game?.headline.kind === "own_move" ? "Your move! – Tic-tac-toe" : "Tic-tac-toe";
  if (!game) return write(announcer, "");

  drawSquares(game);
  if (isNew(sides, game.sides)) sides.replaceChildren(...game.sides.map(cardOf));
  drawClock();
  headline.dataset.kind = game.headline.kind;
  document.body.dataset.game = game.headline.kind === "result" ? "over" : "on";
  board.dataset.mover = game.sides.find((side) => side.is_mover)?.mark ?? "";
  headline.replaceChildren(
    make("strong", "", ...isolated(game.headline.text)),
    make("span", "aside", ...isolated(game.tally ?? "")),
  );
  const news = game.sides.flatMap(({ mark, name, remark }) =>
    remark ? [`${name || mark} ${remark}.`] : [],
  );
  write(announcer, [...news, `${game.headline.text}.`].join(" "));
}

/** @param {Game} game */
function drawSquares(game) {
  const squares = step === null ? game.squares : squaresAfter(game, step);
  squares.forEach(({ mark, line, accent }, index) => {
    const button = buttons[index];
    if (!button) return;
    button.setAttribute("aria-label", `Square ${index + 1}${mark ? `, ${mark}` : ""}`);
    button.setAttribute("aria-disabled", String(!line));
    button.dataset.accent = accent ?? "";
    if (isNew(button, mark)) button.replaceChildren(...(mark ? [pictureOf(mark)] : []));
  });
  const lines = step === null || step === game.review.length - 1 ? game.winning_lines : [];
  if (isNew(strike, lines)) {
    strike.setAttribute(
      "class",
      game.squares.find(({ accent }) => accent === "winning")?.mark ?? "",
    );
    strike.replaceChildren(...lines.map((ends) => stroke(lineThrough(ends))));
  }
  write(find("step", HTMLElement), game.review[step ?? 0]?.text ?? "");
}

/**
 * The board after one move of the review, with any squares that would have been better.
 * @param {Game} game
 * @param {number} last
 * @returns {Square[]}
 */
function squaresAfter({ squares, review }, last) {
  return squares.map(({ mark }, index) => {
    const move = review.findIndex(({ square }) => square === index + 1);
    if (move === last) return { mark, accent: "last" };
    if (move >= 0 && move < last) return { mark };
    return review[last]?.better.includes(index + 1)
      ? { mark: null, accent: "hint" }
      : { mark: null };
  });
}

/** @param {number} by */
function stepBy(by) {
  if (!shown || step === null) return;
  step = Math.max(0, Math.min(step + by, shown.review.length - 1));
  drawSquares(shown);
}

/**
 * From a little before the middle of one square to a little after that of another.
 * @param {[number, number]} ends
 */
function lineThrough([first, last]) {
  /** @type {(square: number, other: number) => number[]} */
  const beyond = (square, other) =>
    [columnOf, rowOf].map((at) => 50 + 100 * at(square) + 19 * (at(square) - at(other)));
  return `M${beyond(first, last).join()}L${beyond(last, first).join()}`;
}

/** @param {number} square */
const columnOf = (square) => (square - 1) % 3;
/** @param {number} square */
const rowOf = (square) => Math.floor((square - 1) / 3);

/** @param {"X" | "O"} mark */
function pictureOf(mark) {
  const picture = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  picture.setAttribute("viewBox", "0 0 100 100");
  picture.setAttribute("class", mark);
  picture.setAttribute("aria-hidden", "true");
  picture.append(...STROKES[mark].map(stroke));
  return picture;
}

/** @param {Side} side */
function cardOf({ mark, name, is_own, is_mover, is_away }) {
  const about = [is_own && name !== "you" ? "you" : "", is_away ? "cut off" : ""]
    .filter(Boolean)
    .join(" · ");
  const words = make(
    "span",
    "words",
    make("span", "unseen", `${mark}: `),
    make("bdi", "", name || `Player ${mark}`),
    make("span", "aside", about),
  );
  return make(
    "div",
    `side ${mark}${is_mover ? " mover" : ""}`,
    pictureOf(mark),
    words,
    ...(is_mover ? [clock] : []),
  );
}

function drawClock() {
  const seconds = Math.max(0, Math.ceil((deadline - performance.now()) / 1000));
  const isRunning = typeof shown?.seconds_left === "number";
  write(
    clock,
    isRunning ? `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}` : "",
  );
  clock.classList.toggle("hurry", seconds <= HURRY_SECONDS);
}
