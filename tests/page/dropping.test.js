// Phones drop sockets.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  accept,
  boardOf,
  button,
  device,
  invite,
  isUp,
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

const isDown = (page) => page.locator("[data-link=down]").waitFor();

/** The ways in which a page comes to doubt a socket that has said nothing. */
const WAKINGS = {
  "on return": (page) => page.evaluate("document.dispatchEvent(new Event('visibilitychange'))"),
  "on Back from the cache": (page) =>
    page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"),
  "when the network is back": (page) => page.evaluate("dispatchEvent(new Event('online'))"),
  "every 15 seconds": (page) => page.clock.runFor(15_000),
};

test("a silent link is found out within 3 seconds, and the seat is taken back", async (t) => {
  const server = await serve(t);
  const link = await linkTo(t, server);
  const phone = await device(t);
  await phone.clock.install();
  const page = await open(t, `${link.url}#join=lunch`, phone);
  const bob = textPlayer(t, server, "name bob", "join lunch");
  await bob.hears("Waiting");
  await accept(page, "ada");
  await bob.hears("Playing");
  for (const [turn, [when, wake]] of Object.entries(WAKINGS).entries()) {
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
    const another = page.waitForEvent("websocket").catch(() => assert.fail(when));
    await wake(page);
    await page.clock.runFor(3000);
    await another;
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
    await WAKINGS["on return"](page);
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
  await sees(ada, "The game is held for 10 minutes.");

  const other = await open(t, invitation);
  assert(!(await button(other, "Continue here").isVisible()));
  await press(other, "Play");
  await sees(other, "is held for its players");
  await button(other, "Watch").waitFor();

  const second = await open(t, invitation, phone);
  assert.equal(await second.locator("#door .primary:visible").textContent(), "Continue here");
  await press(second, "Continue here");
  await play(second, 1);
  const third = await open(t, invitation, phone);
  await press(third, "Continue here");
  await sees(second, "Your game was resumed from another connection.");
  await button(second, "Continue here").waitFor();
  await WAKINGS["on return"](second);
  await play(ada, 2);
  await play(third, 3);
  await isDown(second);
});

test("two tabs on one device are two guests, who can play each other", async (t) => {
  const server = await serve(t);
  const laptop = await device(t);
  const first = await open(t, server.url, laptop);
  const second = await open(t, await invite(first), laptop);
  await press(second, "Play");
  await play(first, 5);
  await play(second, 1);
});

test("a page that was kicked, banned or idle says why, and waits for a press", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  await server.admin("kick", "guest1");
  await sees(page, "operator");
  await press(page, "Continue here");
  await button(page, "guest2").waitFor();

  const strict = await serve(t, "--exempt", "none", "--idle-time", "1s");
  await page.goto(strict.url);
  await sees(page, /idle|typed nothing/i);
  await strict.admin("ban", "127.0.0.1");
  await press(page, "Continue here");
  await sees(page, /banned|not welcome/i);
  await button(page, "Continue here").waitFor();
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
  const reload = async () => {
    await page.reload();
    await isUp(page);
  };
  await reload();
  // The code that the reload typed ends here, so the tab has to keep a new one.
  await say(page, "/register ada");
  await press(page, "Done");
  await reload();
  await press(page, "Play the computer");
  await press(page, "Hard");
  await play(page, 1);
  await reload();
  await reload();
  assert.equal(await boardOf(page), "X...O....");
  await say(page, "/history");
  await sees(page, "No game of yours");
});

test("a restart puts back whoever waited for a friend or watched", async (t) => {
  const { server, ada, bob, invitation } = await twoFriends(t);
  const watcher = await open(t, invitation.replace("#join", "#watch"));
  const host = await open(t, server.url);
  const link = await invite(host);
  await say(ada, "/resign");
  await sees(watcher, "bob wins");
  await server.stop();
  await Promise.all([ada, bob, watcher, host].map(isDown));
  await server.start();
  await Promise.all([ada, bob, watcher, host].map(isUp));
  assert.equal(await host.getByRole("textbox", { name: "Link" }).inputValue(), link);
  await press(ada, "Rematch");
  await press(bob, "Accept rematch");
  await sees(watcher, "bob to move");
  await sees(watcher, "ada 0, bob 1, draws 0");
});

test("a closed tab's room is offered again, and Play takes it back only for the same guest", async (t) => {
  for (const [first, typed, expected] of [
    ["/name ada", "", "Copy link"],
    ["/name ada", "bob", "ada to move"],
    ["/register ada", "", "ada to move"],
  ]) {
    const server = await serve(t);
    const laptop = await device(t);
    const closed = await open(t, server.url, laptop);
    await say(closed, first);
    const isGuest = first.startsWith("/name");
    if (!isGuest) await press(closed, "Done");
    const link = await invite(closed);
    await closed.goto(`${server.url}health`);
    const next = await open(t, isGuest ? server.url : link, laptop);
    await button(next, "Continue here").waitFor();
    await accept(next, typed);
    await sees(next, expected);
  }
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

test("a projector that reconnects asks for its tournament no more often", async (t) => {
  const link = await linkTo(t, await serve(t));
  const projector = await device(t);
  await projector.addInitScript(`
    const [send, wait] = [WebSocket.prototype.send, setTimeout];
    Object.assign(window, { sent: 0, retries: [] });
    WebSocket.prototype.send = function (line) { sent++; send.call(this, line); };
    window.setTimeout = (wake, time) => (time === 2000 ? retries.push(wake) : wait(wake, time));`);
  const page = await open(t, `${link.url}#cup=cup`, projector);
  await page.waitForFunction(() => globalThis.retries.length === 1);
  link.cut();
  link.mend();
  await page.waitForFunction(() => globalThis.retries.length === 2);
  const sentByEachLoop = await page.evaluate(async () => {
    const counts = [];
    for (const wake of globalThis.retries.splice(0)) {
      globalThis.sent = 0;
      await wake();
      counts.push(globalThis.sent);
    }
    return counts;
  });
  assert.deepEqual(sentByEachLoop, [0, 1]);
});
