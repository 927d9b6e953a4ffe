// One person in the random walk: her device, what she sees there, and what the server has told it.

import assert from "node:assert/strict";
import { device, eventually, linkTo } from "./support.js";

export class Walker {
  /** Ends her absence, while she is cut off or her tab is frozen. */
  comeBack = null;
  /** What the protocol's own objects have said on her latest socket. The page draws none of them. */
  told = { unanswered: 0 };

  static async arrive(t, server, label, fragment) {
    const walker = Object.assign(new Walker(), { label });
    walker.link = await linkTo(t, server);
    walker.device = await device(t);
    await walker.openTab(walker.link.url + fragment);
    return walker;
  }

  async openTab(url) {
    this.page = await this.device.newPage();
    this.page.on("websocket", (socket) => {
      const told = (this.told = { unanswered: 0 });
      socket.on("framesent", () => told.unanswered++);
      socket.on("framereceived", ({ payload }) => follow(told, JSON.parse(payload)));
    });
    await this.page.goto(url);
  }

  /** What she sees, once nothing is under way. */
  look() {
    return eventually(async () => {
      const sight = await this.page.evaluate(read);
      const isAtRest = sight.isStopped || (sight.isIdle && this.told.unanswered === 0);
      assert(isAtRest, `${this.label} is not at rest: ${JSON.stringify(sight)}`);
      return sight;
    });
  }

  /** Fails unless she sees what `who`, the protocol's objects and the `standings` say. */
  async check(rows, standings) {
    const { name, isStopped, lasting: sight } = await this.page.evaluate(read);
    const { told } = this;
    const same = (seen, truth, what) =>
      assert.deepEqual(seen, truth, `${what} of ${this.label}: ${JSON.stringify({ sight, told })}`);
    if (isStopped) return same([sight.board, sight.heading], ["", ""], "the claims");

    const doing = rows.get(name);
    assert(doing, `${this.label} is ${name}, who is not on`);
    if (sight.panel !== "offer" || sight.dialog !== "now") return;
    same(sight.headline.startsWith("Your move") && !told.isDue, false, "the turn");
    if (sight.picture === "projector") {
      const rows = standings?.rows.map(({ name }) => name) ?? [];
      if (sight.standings.length > 0 || standings?.over === false)
        same(sight.standings, rows, "the standings");
      return;
    }
    same(sight.free.length > 0, Boolean(told.isDue), "the free squares");
    same(sight.buttons.includes("Leave"), doing.startsWith("playing"), `"${doing}"`);
    if (told.isOn && /^(playing|watching)/.test(doing)) same(sight.board, told.board, "the board");
    else same(sight.mover, "", "the mover");
    const opponent = /^playing (?!alone)(.+)/.exec(doing)?.[1];
    if (opponent) same(sight.sides.toSorted(), [name, opponent].toSorted(), "the sides");
    if (sight.invitation.includes("#join=")) same(doing, "waiting for an opponent", "the wait");
    if (sight.buttons.includes("Play a friend")) same(doing, "at the menu", "the menu");
  }
}

function follow(told, { type, board }) {
  if (board) told.board = board;
  // Playwright tells of no empty message, so a probe's `ok` seems to come unasked.
  if (["ok", "error"].includes(type) && told.unanswered > 0) told.unanswered--;
  if (["start", "end", "menu"].includes(type)) told.isOn = type === "start";
  if (["start", "end", "menu", "move", "turn"].includes(type)) told.isDue = type === "turn";
}

/** Runs in the page. */
function read() {
  const all = (selector) =>
    [...document.querySelectorAll(selector)].filter((it) => it.getClientRects().length > 0);
  const texts = (selector) => all(selector).map((it) => it.value || it.textContent.trim());
  const { connection, picture, panel, dialog } = document.body.dataset;
  const squares = all(".square").map((it) => it.getAttribute("aria-label").split(", ")[1] ?? ".");
  const isBusy = all(".busy, .sending, [data-accent=pending]").length > 0;
  return {
    isIdle: connection === "live" && !isBusy,
    isStopped: connection === "stopped",
    name: history.state?.last?.name,
    account: history.state?.last?.account,
    problem: texts("#problem").join(),
    /** No accident may change any of this. */
    lasting: {
      ...{ picture, panel, dialog, link: location.hash, board: squares.join("") },
      free: all(".square[aria-disabled=false]").map((it) => it.dataset.number),
      sides: texts(".side .words > bdi"),
      mover: texts(".side.mover .words > bdi").join(),
      headline: texts("#headline").join(),
      heading: texts("#heading").join(),
      step: texts("#step").join(),
      buttons: texts("#panel button:not([id^=copy])"),
      invitation: texts("#link").join(),
      key: texts("#key").join(),
      chat: texts("#log .own, #log .other"),
      standings: texts("#cup-rows bdi"),
    },
  };
}
