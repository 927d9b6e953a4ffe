// Links and names, as they really arrive.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  answer,
  device,
  eventually,
  field,
  open,
  play,
  press,
  sees,
  serve,
  textPlayer,
  twoFriends,
} from "./support.js";

test("an invitation works after a chat app or a mail client has been at it", async (t) => {
  const server = await serve(t);
  const phone = await device(t);
  for (const link of [
    "%23join=caf%C3%A9",
    "%23join%3Dcaf%C3%A9/",
    "%2523join%253Dcaf%25C3%25A9",
    "%23join=café?utm_source=mail",
    "?fbclid=1#join=café",
    "?fbclid=100%%23join=café",
    "#join%3Dcafé",
    "#join=café.",
    "#join=café).",
    "#join=café!%E2%80%9D",
    "#join=café/",
    "#join=café?utm_source=mail&x=1",
    "#join=café&utm_source=mail",
  ]) {
    const page = await open(t, server.url + link, phone);
    await sees(page, "You are invited");
    assert.equal(page.url(), `${server.url}#join=caf%C3%A9`, link);
    await page.close();
  }

  const { ada, invitation } = await twoFriends(t);
  await ada.goto(`${invitation}.`);
  await eventually(() => assert.equal(ada.url(), invitation));
  await play(ada, 5);
});

test("a link or a line that is pasted in place of a room's name means that room", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  for (const pasted of [`Come and play: ${server.url}#join=lunch.`, "join lunch", "/JOIN  lunch"]) {
    await press(page, "Join a room by name");
    await field(page, "room").fill(pasted);
    await press(page, "OK");
    await sees(page, "join lunch");
    await press(page, "Back");
  }
});

test("a room's name that cannot be right says that the link is not complete", async (t) => {
  const server = await serve(t);
  const phone = await device(t);
  for (const link of ["#join=", "#join=*", "#join=a%2Cb", `#watch=${"a".repeat(17)}`, "#cup="]) {
    const page = await open(t, server.url + link, phone);
    await sees(page, "This link is not complete. Ask for it again.");
    await sees(page, "Play a friend");
  }
});

test("no name stops an invited friend from playing", async (t) => {
  const server = await serve(t);
  for (const [room, [typed, refusal, shown]] of [
    ["Mary Ann", "", "Mary_Ann"],
    ["O'Neil", "", "ONeil"],
    ["host0", "That name is in use.", /^guest/],
    ["!!!", "A name is", /^guest/],
    ["k7qm-2xpd-9wfa-3hbt", "That is a login key.", /^guest/],
  ].entries()) {
    await textPlayer(t, server, `name host${room}`, `join room${room}`).hears("Waiting");
    const page = await open(t, `${server.url}#join=room${room}`);
    await answer(page, typed);
    if (refusal) {
      await sees(page, refusal);
      await press(page, "Play");
    }
    await page.locator("#sides").getByText(shown).waitFor();
  }
});
