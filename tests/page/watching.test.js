// Watching a game or a tournament, and the projector.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  boardOf,
  button,
  device,
  linkTo,
  open,
  press,
  reload,
  say,
  sees,
  seesNo,
  serve,
  textPlayer,
} from "./support.js";

/** ada, who is X, and bob. */
async function pair(t, server, line) {
  const ada = textPlayer(t, server, "name ada", line);
  await ada.hears("Waiting");
  const bob = textPlayer(t, server, "name bob", line);
  await bob.hears("Playing");
  return [ada, bob];
}

async function tournament(t, server, name, ...entrants) {
  const host = textPlayer(t, server, `host ${name}`);
  await host.hears(`Hosting ${name}`);
  const players = [];
  for (const entrant of entrants) {
    players.push(textPlayer(t, server, "format json", `name ${entrant}`, `enter ${name}`));
    await players.at(-1).hears("You are in");
  }
  return [host, ...players];
}

test("the final board and the result stay, however the game ended", async (t) => {
  for (const [ending, board, result] of [
    ["3", "XXXOO....", "ada wins"],
    ["resign", "XX.OO....", "ada resigns."],
    ["q", "XX.OO....", "ada left the game."],
  ]) {
    const server = await serve(t);
    const [ada, bob] = await pair(t, server, "join");
    const page = await open(t, server.url);
    await press(page, "Watch a game");
    await press(page, "ada (X) against bob (O)");
    for (const [turn, square] of [1, 4, 2, 5].entries()) {
      (turn % 2 ? bob : ada).send(String(square));
      await (turn % 2 ? ada : bob).hears(`plays ${square}`);
    }
    await button(page, "Square 5, O").waitFor();
    ada.send(ending, "quit");
    await button(page, "Menu").waitFor();
    await reload(page);
    await sees(page, result);
    assert.equal(await boardOf(page), board);
    await press(page, "Menu");
    await sees(page, "Play a friend");
  }
});

test("an early watcher waits for the game, and a late one sees how it ended", async (t) => {
  const server = await serve(t);
  const early = await open(t, `${server.url}#watch=den`);
  await reload(early);
  await sees(early, "Waiting for a game in room den");
  const [ada] = await pair(t, server, "join den");
  await sees(early, "ada to move");
  ada.send("resign");
  await sees(early, "bob wins");
  const late = await open(t, `${server.url}#watch=den`);
  ada.send("quit");
  for (const page of [early, late]) {
    await sees(page, "The players have left the room.");
    await page.locator("#headline").getByText("bob wins").waitFor();
    await page.locator("#detail").getByText("ada resigns.").waitFor();
  }
  await press(late, "Back");
  await sees(late, "Play a friend");
});

test("a listed game that is over says so, and does not open a later one", async (t) => {
  const server = await serve(t);
  const [ada] = await pair(t, server, "join");
  const page = await open(t, server.url);
  await press(page, "Watch a game");
  await button(page, "ada (X) against bob (O)").waitFor();
  ada.send("q", "join");
  await ada.hears("If nobody comes");
  await textPlayer(t, server, "name cy", "join").hears("Playing ada");
  await press(page, "ada (X) against bob (O)");
  await sees(page, "That game is over.");
  await press(page, "Look again");
  await press(page, "ada (X) against cy (O)");
  await sees(page, "ada to move");
});

test("an invitation takes no seat by itself, and leads to watching once its room is full", async (t) => {
  const server = await serve(t);
  const before = await open(t, `${server.url}#join=lunch`);
  await sees(before, "You are invited");
  await pair(t, server, "join lunch");
  for (const page of [before, await open(t, `${server.url}#join=lunch`)]) {
    await sees(page, "ada to move");
    assert.equal(await page.locator("#problem").textContent(), "");
    assert.equal(new URL(page.url()).hash, "#watch=lunch");
  }
});

test("a projector follows each tournament of its name, and never asks twice", async (t) => {
  const server = await serve(t);
  await pair(t, server, "join cup");
  const page = await (await device(t, { viewport: { width: 1366, height: 768 } })).newPage();
  const sent = [];
  page.on("websocket", (socket) => socket.on("framesent", ({ payload }) => sent.push(payload)));
  await page.goto(`${server.url}#cup=cup`);
  await sees(page, "Waiting for the tournament to open");

  const [host, cy] = await tournament(t, server, "cup", "cy", "di");
  await sees(page, "2 entered");
  await sees(page, `${server.url}#enter=cup`);
  await sees(page, "enter cup");
  await page.getByRole("img", { name: "QR code" }).waitFor();
  host.send("start");
  await cy.hears("cup begins");
  cy.send("q");
  await sees(page, "1 of 2 games decided");
  await seesNo(page, "enter cup");
  host.send("stop");
  await sees(page, "Stopped after 1 of 2 games");
  assert.match(
    await page.locator("main").innerText(),
    /^cup\s+Stopped after 1 of 2 games\s+1\s+di\s+1W 0D 0L\s+2\s+2\s+cy\s+0W 0D 1L\s+0\s*$/,
  );
  assert.equal(await page.getByRole("button").count(), 0);

  host.send("", "host cup");
  await sees(page, "0 entered");
  host.send("q");
  await sees(page, "cup was cancelled.");
  assert.deepEqual(sent.filter(Boolean), ["screen on", "watch #cup"]);
  await sees(await open(t, `${server.url}#cup=cup`), "Waiting for the tournament to open");
});

test("a projector that was cut off shows the end, or that the tournament is gone", async (t) => {
  const server = await serve(t);
  const link = await linkTo(t, server);
  const page = await open(t, `${link.url}#cup=cup`);
  const [host, ada] = await tournament(t, server, "cup", "ada", "bob");
  host.send("start");
  await ada.hears("cup begins");
  link.cut();
  await sees(page, "Cut off.");
  ada.send("quit");
  await host.hears("cup is over.");
  link.mend();
  await sees(page, "Final standings");
  await sees(await open(t, `${server.url}#cup=cup`), "Final standings");

  await tournament(t, server, "cup", "cy");
  await sees(page, "1 entered");
  await server.stop("SIGKILL");
  await server.start();
  await sees(page, "The tournament cup is gone.");
  await seesNo(page, "1 entered");
  await tournament(t, server, "cup");
  await sees(page, "0 entered");
  await seesNo(page, "is gone");
});

test("a watcher keeps her tournament through another's standings and a reload at its end", async (t) => {
  const server = await serve(t);
  const [host, ada] = await tournament(t, server, "cup", "ada", "bob");
  await tournament(t, server, "mug", "cy");
  const page = await open(t, `${server.url}#watch=cup`);
  await sees(page, "2 entered");
  await say(page, "/standings mug");
  await sees(page, "mug: 0 of 0 games decided.");
  assert.equal(await page.locator("#cup-name").textContent(), "cup");
  host.send("start");
  await ada.hears("cup begins");
  ada.send("quit");
  await sees(page, "Final standings");
  await reload(page);
  await sees(page, "Final standings");
});
