// The page says nothing that has stopped being true, and keeps what matters in reach.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  accept,
  boardOf,
  button,
  eventually,
  field,
  isDown,
  linkTo,
  open,
  play,
  press,
  reload,
  say,
  sees,
  seesNo,
  serve,
  textPlayer,
  twoFriends,
} from "./support.js";

const text = (page) => page.locator("main").innerText();
const hasFocus = (page) => page.evaluate("document.activeElement !== document.body");

test("a wait and a hint are shown while they hold, and a hint numbers the squares", async (t) => {
  const page = await open(t, (await serve(t)).url);
  const number = () =>
    button(page, "Square 9").evaluate((it) => getComputedStyle(it, "::before").content);
  await press(page, "Play a stranger");
  await sees(page, "If nobody comes in 20 seconds");
  await press(page, "Play the computer now");
  await sees(page, "Your move");
  assert.doesNotMatch(await text(page), /If nobody|Waiting/);
  assert.equal(await number(), "none");
  await press(page, "Hint");
  await sees(page, "Hint: play");
  assert.equal(await number(), '"9"');
  await play(page, 1);
  assert.doesNotMatch(await text(page), /Hint: play/);
});

test("a game that is cut short gives the real reason", async (t) => {
  const server = await serve(t, "--turn-time", "1s");
  const page = await open(t, server.url);
  await textPlayer(t, server, "name eve", "join").hears("Waiting");
  await press(page, "Play a stranger");
  await sees(page, "eve ran out of time.");
  assert.doesNotMatch(await text(page), /moved on/);

  const host = textPlayer(t, server, "name ada", "host cup 1h", "enter cup");
  await host.hears("You are in cup.");
  await textPlayer(t, server, "name bob", "enter cup").hears("You are in cup.");
  await say(page, "/enter cup");
  await host.hears("(3 in all)");
  host.send("remove bob", "start", "resign", "remove guest1");
  await sees(page, "The host removed you from cup.");
  assert.doesNotMatch(await text(page), /moved on/);
});

test("an offer of a rematch comes and goes on both screens, and shows in the review", async (t) => {
  const { ada, bob } = await twoFriends(t);
  await play(ada, 5);
  await say(bob, "/resign");
  await press(bob, "Review");
  for (const isLast of [false, true]) {
    await press(ada, "Rematch");
    await sees(bob, "ada wants a rematch.");
    await sees(bob, "1. X 5");
    if (isLast) break;
    await press(ada, "Back");
    await seesNo(bob, "wants a rematch");
    await button(bob, "Accept rematch").waitFor({ state: "detached" });
  }
  await press(bob, "Accept rematch");
  await sees(bob, "Your move");
});

test("a friend who waits in her last room is offered only while he waits", async (t) => {
  const server = await serve(t);
  const bob = textPlayer(t, server, "name bob", "join lunch");
  await bob.hears("Waiting");
  const page = await open(t, `${server.url}#join=lunch`);
  await accept(page, "");
  await bob.hears("Playing");
  bob.send("q");
  await press(page, "Menu");
  for (const line of ["join lunch", "q", "join lunch"]) {
    bob.send(line);
    await (line === "q" ? seesNo : sees)(page, "bob wants a rematch.");
  }
  await press(page, "Accept the rematch");
  await sees(page, "bob to move");
});

test("a stranger who has blocked her is no longer offered", async (t) => {
  const server = await serve(t, "--wait", "1h");
  const [ada, bob] = [await open(t, server.url), await open(t, server.url)];
  for (const page of [ada, bob]) await press(page, "Play a stranger");
  for (const page of [ada, bob]) await button(page, "Leave").waitFor();
  await press(ada, "Leave");
  await press(ada, "Leave the game");
  await press(bob, "Menu");
  for (const page of [ada, bob]) {
    await press(page, "Play a stranger");
    await press(page, "Play the computer now");
  }
  for (const page of [ada, bob]) await sees(page, "Another player is looking for a game.");
  await say(bob, "/block");
  await sees(ada, "Still looking for a stranger.");
});

test("the operator's words stay until they are put away, wherever she is", async (t) => {
  const server = await serve(t, "--motd", "Be kind");
  const link = await linkTo(t, server);
  const pages = [];
  for (const path of ["", "#join=lunch", "#cup=cup"]) pages.push(await open(t, link.url + path));
  for (const page of pages) await sees(page, "Operator: Be kind");
  link.cut();
  await Promise.all(pages.map(isDown));
  await server.admin("announce", "Closing at five");
  link.mend();
  for (const page of pages) await sees(page, "Operator: Closing at five");

  const [page] = pages;
  await press(page, "Two on this device");
  await play(page, 5);
  await press(page, "Put away");
  await reload(page);
  await sees(page, "O to move");
  assert.doesNotMatch(await text(page), /Operator/);
  await server.admin("announce", "Closing at five");
  await sees(page, "Operator: Closing at five");
});

test("chat belongs to its room, drops stay out of it, and the result keeps its tally", async (t) => {
  const { server, ada, bob, invitation } = await twoFriends(t);
  await say(bob, "good luck");
  await reload(bob);
  await say(ada, "/resign");
  await press(bob, "Menu");
  await sees(ada, "bob has moved on.");
  await sees(ada, "ada 0, bob 1, draws 0");
  assert.equal(await ada.getByRole("log").innerText(), "bob good luck");
  await seesNo(bob, "good luck");

  const cy = textPlayer(t, server, "name cy", `join ${invitation.split("=")[1]}`);
  await press(ada, "Accept rematch");
  await cy.hears("Playing");
  cy.send("say hello");
  await sees(ada, "hello");
  assert.equal(await ada.getByRole("log").innerText(), "cy hello");
});

test("Cancel and Withdraw ask first, and Withdraw works straight after a game", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  await say(page, "/host cup");
  await press(page, "Cancel");
  await press(page, "Stay");
  await press(page, "Cancel");
  await press(page, "Cancel the tournament");
  await sees(page, "cup was cancelled.");

  const host = textPlayer(t, server, "host mug", "enter mug");
  await host.hears("You are in mug.");
  await page.goto(`${server.url}#enter=mug`);
  await sees(page, "You are invited to a tournament");
  await accept(page, "ada");
  await host.hears("ada entered");
  await textPlayer(t, server, "enter mug").hears("You are in mug.");
  host.send("start");
  await press(page, "Leave");
  await press(page, "Leave the tournament");
  await sees(page, "You are out of mug.");
});

test("two who asked for a stranger find each other, whatever they have done since", async (t) => {
  const server = await serve(t);
  const [ada, bob] = [await open(t, server.url), await open(t, server.url)];
  const settle = async (page) => {
    await press(page, "Play a stranger");
    await press(page, "Play the computer now");
    await press(page, "Leave");
    await press(page, "Leave the game");
  };
  await settle(ada);
  await sees(ada, "Still looking for a stranger.");
  await press(ada, "Play the computer");
  await settle(bob);
  await sees(ada, "Another player is looking for a game.");
  await press(bob, "Put away");
  await say(bob, "/leave");
  await sees(ada, "Still looking for a stranger.");

  await press(bob, "Play a stranger");
  await press(ada, "Play them");
  await sees(bob, "Your move");
  await seesNo(ada, "looking for");

  await say(bob, "/q");
  await settle(bob);
  await press(bob, "Stop looking");
  await seesNo(bob, "looking for");
});

test("commands get answers that make sense on a page, in a box that is there when wanted", async (t) => {
  const page = await open(t, (await serve(t)).url);
  assert(!(await field(page, "Chat").isVisible()));
  for (const [line, answer] of [
    ["/xyz", "That is not a command. /help lists them."],
    ["/help", "/name NAME: choose what others call you"],
    ["/help hint", "hint Names a best move, and says why."],
    ["/screen off", "That command is only for a terminal."],
  ]) {
    await say(page, line);
    await sees(page, answer);
  }
  await say(page, "/help settings");
  await sees(page, "/chat on|off");
  assert.doesNotMatch(await text(page), /color|screen|style/);
  await field(page, "Chat").fill("");
  await press(page, "Two on this device");
  await play(page, 5);
  assert(!(await field(page, "Chat").isVisible()));
});

test("digits do not play behind a question, and no press loses the focus", async (t) => {
  const page = await open(t, (await serve(t)).url);
  for (const name of ["Play the computer", "Easy", "Square 5", "Undo", "Leave"]) {
    await press(page, name);
    if (name === "Undo") await button(page, name).waitFor({ state: "detached" });
    await eventually(async () => assert(await hasFocus(page), name));
  }
  await page.keyboard.press("5");
  await press(page, "Stay");
  assert(await hasFocus(page));
  assert.equal(await boardOf(page), ".........");
});
