// Phones drop sockets.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  accept,
  answer,
  boardOf,
  button,
  device,
  eventually,
  invite,
  isDown,
  isUp,
  field,
  register,
  reload,
  seesNo,
  wake,
  linkTo,
  open,
  play,
  press,
  say,
  sees,
  serve,
  textPlayer,
  twoFriends,
} from "./support.js";

/** The ways in which a page comes to doubt a socket that has said nothing. */
const WAKINGS = {
  "on return": wake,
  "on Back from the cache": (page) =>
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"),
  "when the network is back": (page) => page.evaluate("dispatchEvent(new Event('online'))"),
  "every 15 seconds": (page) => page.clock.runFor(15_000),
};

test("a silent link is soon found out, and the seat is taken back", async (t) => {
  const server = await serve(t);
  const link = await linkTo(t, server);
  const phone = await device(t);
  await phone.clock.install();
  const page = await open(t, `${link.url}#join=lunch`, phone);
  const bob = textPlayer(t, server, "name bob", "join lunch");
  await bob.hears("Waiting");
  await accept(page, "ada");
  await bob.hears("Playing");
  for (const [turn, [when, doubt]] of Object.entries(WAKINGS).entries()) {
    const [his, hers] = [
      [1, 2],
      [3, 5],
      [8, 7],
      [4, 6],
    ][turn];
    await phone.clock.pauseAt((await page.evaluate("Date.now()")) + 1000);
    link.silence();
    bob.send(String(his));
    await bob.hears("Waiting for ada");
    let hasAnother = false;
    page.once("websocket", () => (hasAnother = true));
    await doubt(page);
    // Time that passed during the next handshake would count as a slow link.
    for (let passed = 0; passed < 6000 && !hasAnother; passed += 250) await page.clock.runFor(250);
    await eventually(() => assert(hasAnother, when));
    await page.clock.resume();
    await button(page, `Square ${his}, X`).waitFor();
    await play(page, hers);
    await bob.hears(`O plays ${hers}`);
  }
});

test("someone who left to send the link finds the game begun", async (t) => {
  for (const fail of ["cut", "silence"]) {
    const server = await serve(t);
    const link = await linkTo(t, server);
    const page = await open(t, link.url);
    const room = (await invite(page)).split("=")[1];
    link[fail]();
    await textPlayer(t, server, "name bob", `join ${room}`).hears("Playing");
    link.mend();
    await wake(page);
    await page.locator("#sides").getByText("bob").waitFor();
  }
});

test("a reload or Back leaves someone who plays, waits or watches where they were", async (t) => {
  const { server, ada, bob, invitation } = await twoFriends(t);
  await play(ada, 5);
  await say(ada, "hello");
  await sees(bob, "hello");
  const watcher = await open(t, invitation.replace("#join", "#watch"));
  await sees(watcher, "bob to move");
  const [host, seeker] = [await open(t, server.url), await open(t, server.url)];
  const link = await invite(host);
  await press(seeker, "Play a stranger");
  await sees(seeker, "Play the computer now");
  const leaveAndComeBack = async (page) => {
    await page.goto(`${server.url}health`);
    await page.goBack();
  };
  for (const comeBack of [(page) => page.reload(), leaveAndComeBack]) {
    for (const page of [bob, watcher, host, seeker]) await comeBack(page);
    await sees(bob, "Your move");
    await sees(bob, "hello");
    await sees(watcher, "bob to move");
    await sees(host, "Copy link");
    assert.equal(await host.getByRole("textbox", { name: "Link" }).inputValue(), link);
    await sees(seeker, "Play the computer now");
  }
});

test("a page that is cut off says so and takes no move, and both can be away", async (t) => {
  const { link, ada, bob } = await twoFriends(t);
  link.cut();
  await sees(ada, "Cut off. Trying again…");
  await isDown(bob);
  await ada.keyboard.press("5");
  link.mend();
  await Promise.all([ada, bob].map(isUp));
  for (const [turn, square] of [1, 4, 2, 6, 3].entries()) await play(turn % 2 ? bob : ada, square);
  assert.equal(await boardOf(ada), "XXXO.O...");

  link.cut();
  await Promise.all([ada, bob].map(isDown));
  link.mend();
  await press(ada, "Rematch");
  await press(bob, "Accept rematch");
  await sees(bob, "Your move");
  await sees(bob, "ada 1, bob 0, draws 0");
});

test("tries come further and further apart, and not in step with another page's", async (t) => {
  const server = await serve(t);
  const phone = await device(t);
  await phone.clock.install();
  const pages = [await open(t, server.url, phone), await open(t, server.url, phone)];
  await phone.clock.pauseAt((await pages[0].evaluate("Date.now()")) + 1000);
  for (const page of pages) {
    await page.evaluate(() => {
      window.tries = [];
      window.WebSocket = class {
        constructor() {
          window.tries.push(Date.now());
          queueMicrotask(() => this.onclose());
        }
        close() {}
      };
    });
  }
  await server.stop();
  await Promise.all(pages.map(isDown));
  await phone.clock.runFor(60_000);
  const [one, other] = await Promise.all(pages.map((page) => page.evaluate("tries")));
  assert(one.length >= 8 && one.length <= 22, `${one}`);
  assert(one[1] - one[0] < 1000 && one.at(-1) - one.at(-2) >= 4000, `${one}`);
  assert.notDeepEqual(one, other);
});

test("a game outlasts a restart of the server", async (t) => {
  const { server, ada, bob } = await twoFriends(t);
  await play(ada, 5);
  await server.stop();
  await sees(bob, "Trying again…");
  await server.start();
  await play(bob, 1);
  await play(ada, 9);
  assert.equal(await boardOf(ada), "O...X...X");
});

test("a held seat opens to its own device, and not to whoever has the link", async (t) => {
  const { ada, bob, invitation } = await twoFriends(t);
  await play(ada, 5);
  const phone = bob.context();
  await bob.close();
  await sees(ada, "The game is held for up to 10 minutes.");

  const other = await open(t, invitation);
  await sees(other, "bob to move");
  assert(!(await button(other, "Continue here").isVisible()));

  const second = await open(t, invitation, phone);
  assert.equal(await second.locator("#join-form .primary:visible").textContent(), "Continue here");
  await press(second, "Continue here");
  await play(second, 1);
  await seesNo(ada, "The game is held");
  const third = await open(t, invitation, phone);
  await press(third, "Continue here");
  await sees(second, "Your game was resumed from another connection.");
  await button(second, "Continue here").waitFor();
  await wake(second);
  await play(ada, 2);
  await play(third, 3);
  await isDown(second);
});

test("two tabs on one device are two guests, who can play each other", async (t) => {
  const server = await serve(t);
  const laptop = await device(t);
  const first = await open(t, server.url, laptop);
  const second = await open(t, await invite(first), laptop);
  await accept(second, "");
  await play(first, 5);
  await play(second, 1);
});

test("a page that was kicked or idle says why, claims nothing, and waits for a press", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  await textPlayer(t, server, "host cup", "enter cup").hears("You are in cup.");
  await say(page, "/enter cup");
  await sees(page, "Waiting in tournament cup");
  await press(page, "Withdraw");
  await press(page, "Leave the tournament");
  await press(page, "Play a stranger");
  textPlayer(t, server, "join");
  await sees(page, /^[12]:\d\d$/);
  await server.admin("kick", "guest1");
  await sees(page, "operator");
  assert.match(
    await page.locator("body").innerText(),
    /^Tic-tac-toe\s+The operator closed your connection.\s+Continue here\s*$/,
  );
  assert.equal(await page.title(), "Tic-tac-toe");
  await press(page, "Continue here");
  await button(page, "guest4").waitFor();

  const strict = await serve(t, "--exempt", "none", "--idle-time", "1s");
  await page.goto(strict.url);
  await sees(page, "idle");
  await strict.admin("ban", "127.0.0.1");
  await press(page, "Continue here");
  await sees(page, "This address is banned.");
  assert.equal(await page.getByRole("button").count(), 0);
});

test("how a game ended meanwhile is told, and one that the server has lost is said to be gone", async (t) => {
  const server = await serve(t);
  const link = await linkTo(t, server);
  const page = await open(t, `${link.url}#join=lunch`);
  await accept(page, "ada");
  await sees(page, "Copy link");
  const bob = textPlayer(t, server, "join lunch");
  await sees(page, "Your move");
  link.cut();
  await bob.hears("lost the connection");
  bob.send("q");
  await bob.hears("Game left.");
  link.mend();
  await sees(page, "left the game.");

  await press(page, "Menu");
  await press(page, "Two on this device");
  await play(page, 5);
  await server.stop();
  await server.start();
  await sees(page, "That game is gone.");
});

test("any number of reloads keeps a login and a game against the computer", async (t) => {
  const page = await open(t, (await serve(t)).url);
  await reload(page);
  // The code that the reload typed ends here, so the tab has to keep a new one.
  await register(page, "ada");
  await reload(page);
  await press(page, "Play the computer");
  await press(page, "Hard");
  await play(page, 1);
  await reload(page);
  await reload(page);
  assert.equal(await boardOf(page), "X...O....");
  await say(page, "/history");
  await sees(page, "No game of yours");
});

test("an answer that comes while a reload is on its way costs nothing", async (t) => {
  for (const [choice, result] of [
    ["Play a friend", "Copy link"],
    ["Top players", "Nobody is rated"],
  ]) {
    const link = await linkTo(t, await serve(t));
    const page = await open(t, link.url);
    const answer = link.stall();
    await press(page, choice);
    const answered = new Promise((resolve) => page.once("framenavigated", resolve));
    await page.route(link.url, async (route) => {
      answer();
      await answered;
      await route.continue();
    });
    await page.reload();
    await sees(page, result);
    await press(page, "Back");
    await press(page, "guest1");
  }
});

test("a restart puts back whoever waited for a friend or a stranger, or watched", async (t) => {
  const { server, ada, bob, invitation } = await twoFriends(t, "--wait", "1h");
  const watcher = await open(t, invitation.replace("#join", "#watch"));
  const seeker = await open(t, server.url);
  await press(seeker, "Play a stranger");
  const host = await open(t, server.url);
  const link = await invite(host);
  await say(ada, "/resign");
  await sees(watcher, "bob wins");
  await server.stop();
  await Promise.all([ada, bob, watcher, host, seeker].map(isDown));
  await server.start();
  await Promise.all([ada, bob, watcher, host, seeker].map(isUp));
  assert.equal(await host.getByRole("textbox", { name: "Link" }).inputValue(), link);
  await sees(seeker, "Waiting for another player");
  await press(ada, "Rematch");
  await press(bob, "Accept rematch");
  await sees(watcher, "bob to move");
  await sees(watcher, "ada 0, bob 1, draws 0");
});

test("a closed tab's room is offered again, and Play takes it back only for the same guest", async (t) => {
  for (const [first, typed, expected] of [
    ["/name ada", "", "Copy link"],
    ["/name ada", "bob", "ada to move"],
    ["/register ada", "", "This device has a place in the room."],
  ]) {
    const server = await serve(t);
    const laptop = await device(t);
    const closed = await open(t, server.url, laptop);
    await say(closed, first);
    const isGuest = first.startsWith("/name");
    if (!isGuest) await press(closed, "I have saved my key");
    const link = await invite(closed);
    await closed.close();
    if (!isGuest) await button(await open(t, server.url, laptop), "Play a friend").waitFor();
    const next = await open(t, link, laptop);
    await button(next, "Continue here").waitFor();
    await answer(next, typed);
    await sees(next, expected);
    if (isGuest) continue;
    await press(next, "Continue here");
    await sees(next, "Copy link");
  }
});

test("a new tab goes on with a guest's game or tournament whose tab was closed", async (t) => {
  const server = await serve(t);
  const laptop = await device(t);
  let page = await open(t, server.url, laptop);
  const reopen = async (fragment) => {
    await page.close();
    page = await open(t, server.url + fragment, laptop);
  };
  const bob = textPlayer(t, server, "name bob", "join");
  await bob.hears("Waiting");
  await press(page, "Play a stranger");
  await sees(page, "bob to move");
  await button(await open(t, server.url, laptop), "Play a friend").waitFor();
  await reopen("");
  bob.send("5");
  await play(page, 1);
  bob.send("resign", "host cup");
  await bob.hears("Hosting cup");

  await page.goto(`${server.url}#enter=cup`);
  await accept(page, "ann");
  await sees(page, "Waiting in tournament cup");
  await reopen("#enter=cup");
  await sees(page, "Waiting in tournament cup");
  bob.send("enter cup", "start");
  await bob.hears("2 players");
  await reopen("#enter=cup");
  await page.locator("#sides").getByText("ann").waitFor();
});

test("a double tap makes one move, and presses nothing else", async (t) => {
  const page = await open(t, (await serve(t)).url);
  await button(page, "Play the computer").dblclick({ delay: 30 });
  await sees(page, "How well");
  await press(page, "Back");
  await press(page, "Two on this device");
  await button(page, "Square 5").dblclick();
  await sees(page, "O to move");
  await page.evaluate(() => {
    for (const square of [1, 2]) document.querySelector(`[aria-label="Square ${square}"]`).click();
  });
  await say(page, "/games");
  await sees(page, "online");
  assert.equal(await boardOf(page), "O...X....");
});

test("a block that was typed outlasts a reload", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  const stranger = textPlayer(t, server, "name eve", "join");
  await press(page, "Play a stranger");
  await stranger.hears("Playing");
  await say(page, "/Block");
  await sees(page, "You will not be paired with eve again.");
  await page.reload();
  await isUp(page);
  stranger.send("say hello");
  await stranger.hears("has chat off; not sent");
});

test("a command that was cut off leaves no other answers in the log", async (t) => {
  const { link, ada } = await twoFriends(t);
  link.silence();
  await say(ada, "/top");
  link.cut();
  await isDown(ada);
  link.mend();
  await isUp(ada);
  assert.doesNotMatch(await ada.locator("[role=log]").textContent(), /Welcome/);
});

test("a stall of 3 seconds, and then a round trip of 3 seconds, are not taken for death", async (t) => {
  const link = await linkTo(t, await serve(t));
  const page = await open(t, link.url);
  let sockets = 0;
  page.on("websocket", () => sockets++);
  await press(page, "Play the computer");
  await press(page, "Hard");
  await sees(page, "Your move");

  setTimeout(link.stall(), 3000);
  await press(page, "Square 1");
  await button(page, "Square 1, X, pending").waitFor();
  await page.keyboard.press("9");
  await button(page, "Square 5, O").waitFor();
  assert.equal(await boardOf(page), "X...O....");

  link.slowTo(3000);
  await wake(page);
  await play(page, 2);
  await wake(page);
  await play(page, 7);
  assert.equal(await boardOf(page), "XXOOO.X..");
  assert.equal(sockets, 0);
});

test("a move that is cut off is played once, or is seen to be taken back", async (t) => {
  const link = await linkTo(t, await serve(t));
  const page = await open(t, link.url);
  await press(page, "Two on this device");
  for (const [fail, square, board] of [
    [link.deafen, 5, "....X...."],
    [link.silence, 1, "....X...."],
  ]) {
    await button(page, `Square ${square}`).click({ trial: true });
    fail();
    await play(page, square);
    assert.equal(await boardOf(page), board);
    assert.equal(await page.getByText("Your move did not arrive.").count(), square === 1 ? 1 : 0);
  }
  await play(page, 1);
  await seesNo(page, "did not arrive");
});

test("chat that is cut off is in the log once, with a doubt, and not back in the box", async (t) => {
  const { link, ada, bob } = await twoFriends(t);
  const direct = await linkTo(t, { webPort: Number(new URL(link.url).port) });
  const code = await ada.evaluate("history.state.code");
  const phone = await open(t, direct.url);
  await say(phone, `/resume ${code}`);
  await sees(phone, "Your move");
  direct.deafen();
  await say(phone, "see you");
  await sees(bob, "see you");
  await sees(phone, "Perhaps not sent");
  await isUp(phone);
  assert.equal(await field(phone, "Chat").inputValue(), "");
  await reload(phone);
  assert.equal(await phone.getByRole("log").innerText(), "ada see you Perhaps not sent");
});

test("Back closes one step, then leaves the site, and Forward returns", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  await press(page, "guest1");
  await press(page, "Log in with a key");
  // She reloads a while later. The next test has a reload that comes at once.
  await page.evaluate((later) => (Date.now = () => later), Date.now() + 1000);
  await reload(page);
  await sees(page, "Log in with your key");
  for (const heading of ["Your name?", "What will it be?"]) {
    await page.goBack();
    await sees(page, heading);
  }

  // A step that a button has closed leaves no entry behind.
  await press(page, "Play the computer");
  await press(page, "Hard");
  for (const square of [1, 2, 4]) await play(page, square);
  await press(page, "Review");
  await sees(page, "1. X 1");
  await page.goBack();
  await button(page, "Play again").waitFor();
  await page.goBack();
  assert.equal(page.url(), "about:blank");
  await page.goForward();
  await sees(page, "The computer wins");
});

test("a step that opens just as a reload begins can be closed without leaving the site", async (t) => {
  const server = await serve(t);
  const phone = await device(t);
  // This comes after the browser has begun the reload, and before the page hears of it.
  await phone.addInitScript(() =>
    addEventListener("beforeunload", () => {
      const buttons = [...document.querySelectorAll("button")];
      buttons.find((it) => it.textContent.includes("Play the computer"))?.click();
    }),
  );
  const page = await open(t, server.url, phone);
  await reload(page);
  await button(page, "Hard").waitFor();
  await press(page, "Back");
  await page.waitForFunction("history.state?.depth === 0");
  await sees(page, "What will it be?");
});

test("Menu after a game leaves the room, and the friend is told when he asks", async (t) => {
  const server = await serve(t);
  const bob = textPlayer(t, server, "name bob", "join lunch");
  await bob.hears("Waiting");
  const page = await open(t, `${server.url}#join=lunch`);
  await accept(page, "ada");
  await bob.hears("Playing");
  bob.send("resign");
  await press(page, "Menu");
  await sees(page, "What will it be?");
  assert.equal(new URL(page.url()).hash, "");
  bob.send("r");
  await bob.hears("ada has moved on.");
});

test("a file that fails to load is tried again, and an old browser is told", async (t) => {
  const server = await serve(t);
  for (const file of ["socket.js", "layout.css"]) {
    const page = await (await device(t)).newPage();
    await page.route(`**/${file}`, (route) => route.abort(), { times: 1 });
    await page.goto(`${server.url}#join=lunch`);
    const reloaded = page.waitForEvent("load");
    if (file.endsWith(".js")) await sees(page, "Part of the page did not load. Trying again…");
    await reloaded;
    await sees(page, "You are invited");
  }

  const page = await (await device(t, {}, "structuredClone")).newPage();
  await page.addInitScript("delete window.structuredClone");
  await page.goto(server.url);
  await sees(page, "This browser is too old");
});
