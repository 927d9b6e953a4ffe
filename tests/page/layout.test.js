// Every state of the page, measured at every size.

import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { SIZES, tour } from "./states.js";
import {
  device,
  eventually,
  field,
  open,
  play,
  press,
  say,
  sees,
  serve,
  textPlayer,
  twoFriends,
} from "./support.js";

const WCAG_22_AA = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"];

test("in every state and size each control can be reached, and axe-core finds nothing", async (t) => {
  const boards = new Map();
  const faults = [];
  await tour(t, await device(t), async (state, page) => {
    for (const size of SIZES) {
      const where = `${state} at ${size.width}x${size.height}`;
      await page.setViewportSize(size);
      const { found, board, scrolls } = await page.evaluate(measure);
      faults.push(...found.map((fault) => `${where}: ${fault}`));
      if (scrolls && size.height >= 768) faults.push(`${where}: scrolls`);
      if (board && !boards.has(size)) boards.set(size, board);
      if (board && board !== boards.get(size) && state !== "cut-off")
        faults.push(`${where}: the board moved`);
    }
    await page.setViewportSize({ width: 390, height: 844 });
    await page.evaluate("document.documentElement.style.fontSize = '32px'");
    faults.push(
      ...(await page.evaluate(measure)).found.map((it) => `${state} in large type: ${it}`),
    );
    await page.evaluate("document.documentElement.style.fontSize = ''");

    await page.evaluate(axe.source);
    for (const colorScheme of ["light", "dark"]) {
      await page.emulateMedia({ colorScheme });
      const rules = { "color-contrast": { enabled: !state.endsWith("cut-off") } };
      const { violations } = await page.evaluate((it) => axe.run(it), {
        runOnly: WCAG_22_AA,
        rules,
      });
      faults.push(...violations.map(({ id, nodes }) => `${state}: ${id} ${nodes[0].html}`));
    }
    if (/\btype\b/i.test(await page.locator("body").innerText()))
      faults.push(`${state}: says to type`);
  });
  assert.deepEqual(faults, []);
  assert.equal(boards.size, SIZES.length);
});

/** Runs in the page. */
function measure() {
  const found = [];
  const { scrollWidth, scrollHeight } = document.documentElement;
  if (scrollWidth > innerWidth) found.push("scrolls sideways");
  const controls = [
    ...document.querySelectorAll("button, input:not(.unseen), #log, .banner p, #status"),
  ]
    .map((it) => it.closest("#login label") ?? it)
    .filter((it) => it.getClientRects().length > 0);
  for (const control of controls) {
    const name = control.id || control.ariaLabel || control.textContent;
    control.scrollIntoView({ block: "center" });
    const box = control.getBoundingClientRect();
    const isTarget = control.matches("button, input, label");
    if (isTarget && Math.min(box.width, box.height) < 44) found.push(`${name} is too small`);
    if (
      control.matches("button") &&
      control.id !== "me" &&
      control.scrollWidth > control.clientWidth
    )
      found.push(`${name} is cut short`);
    if (control.matches("input") && parseFloat(getComputedStyle(control).fontSize) < 16)
      found.push(`${name} has small letters`);
    if (box.left < 0 || (isTarget && (box.top < -1 || box.bottom > innerHeight + 1)))
      found.push(`${name} cannot be reached`);
    for (const other of controls.slice(0, controls.indexOf(control))) {
      const { left, right, top, bottom } = other.getBoundingClientRect();
      if (
        box.left < right - 1 &&
        left < box.right - 1 &&
        box.top < bottom - 1 &&
        top < box.bottom - 1
      )
        found.push(`${name} overlaps ${other.id || other.textContent}`);
    }
  }
  scrollTo(0, 0);
  const board = document.getElementById("board").getBoundingClientRect();
  return {
    found,
    board: board.width > 0 && JSON.stringify(board),
    scrolls: scrollHeight > innerHeight,
  };
}

test("with the keyboard up she sees the field and the last two messages", async (t) => {
  const { ada, bob } = await twoFriends(t);
  for (const words of [
    "one",
    "two",
    "three",
    "Shall we play best of five, and then have lunch?",
    "well?",
  ])
    await say(bob, words);
  await sees(ada, "well?");
  for (const size of SIZES.filter(({ width, height }) => width >= 320 && height <= 454)) {
    await ada.setViewportSize({ width: size.width, height: 600 });
    await field(ada, "Chat").click();
    await ada.setViewportSize(size);
    await eventually(async () => {
      const hidden = await ada.evaluate(() => {
        const log = document.getElementById("log");
        const isWhole = (it, within) => {
          const { top, bottom } = it.getBoundingClientRect();
          return (
            top >= Math.max(within.top, 0) - 1 && bottom <= Math.min(within.bottom, innerHeight) + 1
          );
        };
        const lines = [...log.children]
          .slice(-2)
          .filter((it) => !isWhole(it, log.getBoundingClientRect()));
        const isBoxWhole = isWhole(document.getElementById("words"), {
          top: 0,
          bottom: innerHeight,
        });
        return lines.length + (isBoxWhole ? 0 : 1);
      });
      assert.equal(hidden, 0, JSON.stringify(size));
    });
  }
});

test("text follows the browser's font size, and marks show in forced colours", async (t) => {
  const page = await open(t, (await serve(t)).url, await device(t, { forcedColors: "active" }));
  const browser = await page.context().newCDPSession(page);
  await browser.send("Page.enable");
  await browser.send("Page.setFontSizes", { fontSizes: { standard: 28 } });
  await press(page, "Two on this device");
  for (const square of [1, 4, 2, 5, 3]) await play(page, square);
  const style = (selector) =>
    page
      .locator(selector)
      .first()
      .evaluate((it) => {
        const { fontSize, stroke, color } = getComputedStyle(it);
        return { fontSize, stroke, color };
      });
  const { fontSize, color } = await style("body");
  assert.equal(fontSize, "28px");
  assert.equal((await style(".square path")).stroke, color);
  assert.match((await style("#strike path")).stroke, /^rgba?\(/);
});

test("the projector's table fills the screen at any number of entrants, and cuts no name", async (t) => {
  const server = await serve(t);
  const screen = await device(t, { viewport: { width: 1920, height: 1080 } });
  const page = await open(t, `${server.url}#cup=cup`, screen);
  const host = textPlayer(t, server, "host cup 1h");
  for (const count of [6, 17, 33, 70, 256]) {
    await host.hears("Hosting cup");
    const names = Array.from({ length: count }, (_, n) =>
      n ? `e${count}_${n}` : `MOHAMMED_MAHM${count}`,
    );
    const entrants = names.map((name) =>
      textPlayer(t, server, "format json", `name ${name}`, "enter cup"),
    );
    for (const entrant of entrants) await entrant.hears("You are in");
    host.send("start");
    await host.hears("cup begins");
    host.send("remove " + names[1], "stop");
    await sees(page, `of ${count * (count - 1)} games`);
    await sees(page, "Stopped after");
    const { cut, right, bottom, size } = await page.evaluate(() => {
      const rows = [...document.querySelectorAll("#cup-rows li")];
      const edge = (side) => Math.max(...rows.map((row) => row.getBoundingClientRect()[side]));
      return {
        cut: [...document.querySelectorAll("#cup-rows bdi")].filter(
          (it) => it.scrollWidth > it.clientWidth,
        ).length,
        right: edge("right") / innerWidth,
        bottom: edge("bottom") / innerHeight,
        size: parseFloat(getComputedStyle(rows[0]).fontSize),
      };
    });
    assert.equal(cut, 0, `${count}`);
    assert(
      right > 0.9 && right <= 1 && bottom > 0.9 && bottom <= 1,
      `${count}: ${right} ${bottom}`,
    );
    assert(size ** 2 * count > 25_000, `${count}: ${size}`);
    host.send("", "host cup 1h");
  }
  await server.stop("SIGKILL");
  await sees(page, "Cut off.");
  assert(
    await page.locator("#status").evaluate((it) => parseFloat(getComputedStyle(it).fontSize) > 60),
  );
});
