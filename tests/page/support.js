// Real Chromium, and what people do in it.

import { after } from "node:test";
import { chromium } from "playwright-core";
import { PATIENCE, eventually, linkTo, serve } from "./server.js";

export * from "./server.js";

/** Chromium takes this for loopback, but does not count it as secure. */
export const HOME_HOST = "den.local";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: [`--host-resolver-rules=MAP ${HOME_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`],
});
after(() => browser.close());

/** A device, whose pages fail the test if they throw or break the security policy. */
export async function device(t, options = {}, allowedFault = null) {
  const context = await browser.newContext({
    viewport: { width: 390, height: 844 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE);
  const faults = [];
  context.on("weberror", (error) => {
    if (!allowedFault || !error.error().message.includes(allowedFault))
      faults.push(error.error().stack);
  });
  context.on("console", (message) => {
    if (message.text().includes("Content Security Policy")) faults.push(message.text());
  });
  t.after(async () => {
    await context.close();
    if (faults.length > 0) throw new Error(faults.join("\n"));
  });
  return context;
}

/** A new tab on a device, which is a new device unless one is given. */
export async function open(t, url, context) {
  const page = await (context ?? (await device(t))).newPage();
  await page.goto(url);
  await isUp(page);
  return page;
}

export const isUp = (page) => page.locator("[data-connection=live]").waitFor();
export const isDown = (page) =>
  page.locator("[data-connection]:not([data-connection=live])").waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
const visible = (page, text) =>
  page.getByText(text).and(page.locator(":visible:not(.unseen)")).first();
export const sees = (page, text) => visible(page, text).waitFor();
export const seesNo = (page, text) => visible(page, text).waitFor({ state: "detached" });
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });

export async function reload(page) {
  await page.reload();
  await isUp(page);
}

/** Does what a phone does when its browser comes to the front. */
export const wake = (page) =>
  page.evaluate("document.dispatchEvent(new Event('visibilitychange'))");

/** Takes a square, once that can be done, and waits for the server to confirm it. */
export async function play(page, square) {
  await press(page, `Square ${square}`);
  await page.locator("[data-accent=pending]").waitFor({ state: "detached" });
}

/** The board as a screen reader is told it, like `X...O....`. */
export async function boardOf(page) {
  const squares = await page.getByRole("button", { name: /^Square/ }).all();
  const names = await Promise.all(squares.map((square) => square.getAttribute("aria-label")));
  return names.map((name) => name.split(", ")[1] ?? ".").join("");
}

export async function say(page, text) {
  await isUp(page);
  // The box and its button take each other's place whenever an opponent comes or goes.
  await eventually(async () => {
    if (await button(page, "Commands").isVisible())
      await button(page, "Commands").click({ timeout: 2_000 });
    await field(page, "Chat").fill(text, { timeout: 2_000 });
  });
  await press(page, "Send");
}

/** Registers a name, makes the choice about its key, and gives the key. */
export async function register(page, name, choice = "I have saved my key") {
  await say(page, `/register ${name}`);
  await button(page, "Copy key").waitFor();
  const key = await field(page, "Your key").inputValue();
  await press(page, choice);
  return key;
}

/** Presses Play a friend, and gives the link. */
export async function invite(page) {
  await press(page, "Play a friend");
  await button(page, "Copy link").waitFor();
  return page.getByRole("textbox", { name: "Link" }).inputValue();
}

/** Answers an invitation, whatever comes of it. */
export async function answer(page, name) {
  await page.getByLabel("Your name, if").fill(name);
  await press(page, "Play");
}

/** Takes up an invitation, and waits for its form to go, whose buttons share others' names. */
export async function accept(page, name) {
  await answer(page, name);
  await page.locator("#join-form").waitFor({ state: "hidden" });
}

/** ada and bob in a game, each on a phone, and both behind one link. */
export async function twoFriends(t, ...flags) {
  const server = await serve(t, ...flags);
  const link = await linkTo(t, server);
  const ada = await open(t, link.url);
  await say(ada, "/name ada");
  await button(ada, "ada").waitFor();
  const invitation = await invite(ada);
  const bob = await open(t, invitation);
  await accept(bob, "bob");
  await Promise.all([sees(ada, "Your move"), sees(bob, "ada to move")]);
  return { server, link, ada, bob, invitation };
}
