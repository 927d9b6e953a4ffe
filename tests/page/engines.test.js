// The main flows, in every engine. All browsers on an iPhone are WebKit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ENGINES } from "./engines.js";
import { eventually, linkTo, serve, textPlayer } from "./server.js";

/** What a person does with a tab. Each step waits until it can be done. */
function person(tab) {
  const is = (expression) =>
    eventually(async () => assert(await tab.evaluate(`Boolean(${expression})`)));
  const isReady = () => is("document.querySelector('[data-connection=live]:not(.guarded, .busy)')");
  const click = async (path) => {
    await eventually(async () => {
      await isReady();
      await is("!document.querySelector('.guarded')");
      await tab.click(path);
    });
  };
  const text = () => tab.evaluate("document.body.innerText");
  return {
    sees: (words) => eventually(async () => assert.match(await text(), new RegExp(words))),
    press: (label) => click(`//button[.="${label}"][not(ancestor-or-self::*[@hidden])]`),
    play: (square) => click(`//button[@aria-label="Square ${square}"][@aria-disabled="false"]`),
    async type(id, words) {
      await click(`//*[@id="${id}"]`);
      await tab.type(`//*[@id="${id}"]`, words);
    },
    valueOf: (id) => tab.evaluate(`document.getElementById("${id}").value`),
    async fitsTheWindow() {
      const { top, bottom, width, height, room } = await tab.evaluate(
        "({ ...board.getBoundingClientRect().toJSON(), room: innerHeight })",
      );
      assert(top >= 0 && bottom <= room && width > 200 && Math.abs(width - height) < 2);
    },
  };
}

for (const [engine, launch] of Object.entries(ENGINES)) {
  test(engine, async (t) => {
    const tab = await launch(t);
    const { sees, press, play, type, valueOf, fitsTheWindow } = person(tab);

    await t.test("a game with a friend, across a reload, a cut and a restart", async (t) => {
      const server = await serve(t);
      const link = await linkTo(t, server);
      await tab.goto(link.url);
      await press("Play a friend");
      await sees("Copy link");
      const room = (await valueOf("link")).split("=")[1];
      const bob = textPlayer(t, server, "name bob", `join ${room}`);
      await play(1);
      await fitsTheWindow();
      await type("words", "good luck");
      await press("Send");
      await bob.hears("] good luck");
      bob.send("4");
      await sees("Your move");

      await tab.reload();
      await tab.reload();
      await sees("good luck");
      await play(2);
      await bob.hears("X plays 2");
      link.cut();
      await sees("Cut off");
      bob.send("5");
      link.mend();
      await play(3);
      await sees("You win");

      await server.stop();
      await sees("Trying again");
      await server.start();
      await sees("guest1 1, bob 0");
    });

    await t.test("an invitation that a chat app has been at", async (t) => {
      const server = await serve(t);
      const bob = textPlayer(t, server, "name bob", "join lunch");
      await bob.hears("Waiting");
      await tab.goto(`${server.url}%23join=lunch.`);
      await type("join-name", "Mary Ann");
      await press("Play");
      await bob.hears("Playing Mary");
    });

    await t.test("a game against the computer, its review, and Back", async (t) => {
      await tab.goto((await serve(t)).url);
      await press("Play the computer");
      await press("Hard");
      for (const square of [1, 2, 4]) await play(square);
      await press("Review");
      await sees("1. X 1");
      await tab.evaluate("history.back()");
      await press("Play again");
      await sees("Your move");
    });

    await t.test("a key that outlasts a reload, and a login that outlasts a restart", async (t) => {
      const server = await serve(t);
      await tab.goto(server.url);
      await press("Register or log in");
      await type("answer", "ada");
      await press("OK");
      await sees("ada is yours");
      const key = await valueOf("key");
      await tab.reload();
      await sees("ada is yours");
      assert.equal(await valueOf("key"), key);
      await press("Stay logged in on this device");
      await server.stop();
      await server.start();
      await tab.reload();
      await sees("Your history");
    });

    await t.test("the projector", async (t) => {
      const server = await serve(t);
      await tab.goto(`${server.url}#cup=cup`);
      const host = textPlayer(t, server, "name ada", "host cup", "enter cup");
      await sees("enter cup");
      await textPlayer(t, server, "enter cup").hears("You are in cup.");
      host.send("start");
      await sees("0 of 2 games decided");
      host.send("stop");
      await sees("Stopped after 0 of 2 games");
    });
  });
}
