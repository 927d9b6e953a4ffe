// What someone wants to do, and how they do it.

import assert from "node:assert/strict";
import { test } from "node:test";
import jsQR from "jsqr";
import { PNG } from "pngjs";
import {
  boardOf,
  button,
  device,
  invite,
  open,
  play,
  press,
  say,
  sees,
  serve,
  textPlayer,
  twoFriends,
} from "./support.js";

test("two friends play a series, chat, review it and leave", async (t) => {
  const { ada, bob } = await twoFriends(t);
  await sees(ada, "Your move");
  assert.match(await ada.title(), /Your move/);
  assert.doesNotMatch(await bob.title(), /Your move/);
  await say(bob, "good luck");
  await sees(ada, "good luck");
  for (const [turn, square] of [1, 4, 2, 5, 3].entries()) await play(turn % 2 ? bob : ada, square);
  await sees(ada, "You win");
  await sees(bob, "ada wins");
  await sees(bob, "ada 1, bob 0, draws 0");
  assert.equal(await ada.locator("[data-accent=winning]").count(), 3);

  await press(bob, "Review");
  await press(bob, "Later move");
  await sees(bob, "2. O 4 turns a draw into a loss; better: 5");
  assert.equal(await boardOf(bob), "X..O.....");
  await press(bob, "Done");

  await press(bob, "Rematch");
  await press(ada, "Accept rematch");
  await press(bob, "Resign");
  await press(bob, "Resign the game");
  await sees(ada, "ada 2, bob 0, draws 0");
  await press(ada, "Rematch");
  await press(bob, "Accept rematch");
  await press(ada, "Leave");
  await press(ada, "Leave the game");
  await sees(ada, "Play a friend");
  await sees(bob, "ada left the game.");
});

test("an invitation can be copied, shared, scanned, or typed into nc", async (t) => {
  const server = await serve(t, "--public-web", "https://example.org/game/");
  const phone = await device(t, { permissions: ["clipboard-read", "clipboard-write"] });
  await phone.addInitScript("navigator.share = async ({ url }) => { window.shared = url }");
  const page = await open(t, server.url, phone);
  const link = await invite(page);
  assert.match(link, /^https:\/\/example\.org\/game\/#join=\w{12}$/);
  await press(page, "Copy link");
  await button(page, "Copied").waitFor();
  assert.equal(await page.evaluate("navigator.clipboard.readText()"), link);
  await press(page, "Share");
  assert.equal(await page.evaluate("window.shared"), link);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { data, width, height } = PNG.sync.read(await page.screenshot());
    assert.equal(jsQR(data, width, height, { inversionAttempts: "dontInvert" })?.data, link);
  }

  const friend = textPlayer(t, server, await page.locator("#join-line").textContent());
  await play(page, 5);
  await friend.hears("X plays 5");
  friend.send("1");
  await button(page, "Square 1, O").waitFor();
});

test("a room is met by its name, and a bad name is explained", async (t) => {
  const server = await serve(t);
  await textPlayer(t, server, "join café").hears("Waiting");
  const page = await open(t, server.url);
  await press(page, "Join a room by name");
  await page.getByRole("textbox", { name: "room" }).fill("no!");
  await press(page, "OK");
  await page.getByRole("alert").getByText("letters").waitFor();
  await page.getByRole("textbox", { name: "room" }).fill("café");
  await press(page, "OK");
  await sees(page, "guest1 to move");
  assert.equal(new URL(page.url()).hash, "#join=caf%C3%A9");
});

test("a stranger is played against the clock, and can be blocked", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  await press(page, "Play a stranger");
  await button(page, "Play the computer now").waitFor();
  const stranger = textPlayer(t, server, "name eve", "join", "say one");
  await sees(page, "one");
  await sees(page, /^[12]:\d\d$/);
  await press(page, "Block");
  await page.locator("#choices").getByText("Block").click();
  await sees(page, "You will not be paired with eve again.");
  stranger.send("say two");
  await stranger.hears("not sent");
  assert.doesNotMatch(await page.getByRole("log").textContent(), /two/);
});

test("the clock runs on while another invitation hides the game", async (t) => {
  const server = await serve(t, "--turn-time", "10m");
  const page = await open(t, server.url);
  textPlayer(t, server, "join");
  await press(page, "Play a stranger");
  await sees(page, /^(10|9):\d\d$/);
  await page.goto(`${server.url}#join=lunch`);
  await button(page, "Back to my game").waitFor();
  await page.evaluate(() => {
    const now = Date.now;
    Date.now = () => now() + 5 * 60_000;
  });
  await press(page, "Back to my game");
  await sees(page, /^4:\d\d$/);
});

test("the computer has levels, can start, and allows a hint and an undo", async (t) => {
  const page = await open(t, (await serve(t)).url);
  await press(page, "Play the computer");
  assert.equal(await page.locator("#choices .primary").textContent(), "Medium");
  await press(page, "It starts");
  await page.getByRole("button", { name: "It starts", pressed: true }).waitFor();
  await press(page, "Hard");
  await sees(page, "Your move");
  const opening = await boardOf(page);
  assert.equal(opening.replaceAll(".", "").length, 1);
  await page.locator("#sides").getByText("Hard").waitFor();
  await press(page, "Hint");
  await page.locator("[data-accent=hint]").click();
  await press(page, "Undo");
  await button(page, "Undo").waitFor({ state: "detached" });
  assert.equal(await boardOf(page), opening);
  await say(page, "/level");
  await sees(page, "perfect");
});

test("two play on one device", async (t) => {
  const page = await open(t, (await serve(t)).url);
  await press(page, "Two on this device");
  for (const square of [1, 4, 2, 5, 9, 6]) await play(page, square);
  await sees(page, "O wins");
  await press(page, "Play again");
  await sees(page, /[XO] to move/);
  assert.equal(await boardOf(page), ".........");
});

test("any command can be typed after a slash", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  await say(page, "/games");
  await sees(page, "1 online, 0 waiting.");
  await say(page, "/nonsense");
  await page.locator("#log .refusal").waitFor();
  assert.equal(await page.getByRole("textbox", { name: "Chat" }).inputValue(), "/nonsense");
  await say(page, "/host cup");
  await sees(page, "enter cup");
  await textPlayer(t, server, "name ada", "enter cup").hears("You are in cup.");
  await say(page, "/enter cup");
  await sees(page, "(2 in all)");
  await press(page, "Start");
  await sees(page, /Your move|ada to move/);
});

test("an entrant sees how each game ended", async (t) => {
  const server = await serve(t);
  const ada = textPlayer(t, server, "format json", "name ada", "host cup", "enter cup");
  await ada.hears("You are in cup.");
  const page = await open(t, server.url);
  await say(page, "/enter cup");
  await sees(page, "Waiting in tournament cup");
  ada.send("start");
  for (const [his, own] of [
    [1, 4],
    [2, 5],
    [9, 6],
  ]) {
    await ada.hears('"turn"');
    ada.send(`move ${his}`);
    await play(page, own);
  }
  await page.getByRole("log").getByText("You win.").waitFor();
  assert.equal(await boardOf(page), "XX.OOO..X");
  await sees(page, "Your move");
});
