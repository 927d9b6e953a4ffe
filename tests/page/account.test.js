// An account is hard to lose, and is not left behind on a device unasked.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  accept,
  button,
  device,
  field,
  isDown,
  isUp,
  open,
  press,
  register,
  reload,
  say,
  sees,
  seesNo,
  serve,
  serveWithoutRecords,
  textPlayer,
} from "./support.js";

const STAY = "Stay logged in on this device";
const stored = (page) =>
  page.evaluate("JSON.stringify([localStorage, sessionStorage, history.state])");

async function logIn(page, text, stays) {
  await page.locator("#me").click();
  await field(page, "name").fill("half a name");
  await press(page, "Log in with a key");
  await field(page, "key").fill(text);
  await page.getByLabel(STAY).setChecked(stays);
  await press(page, "OK");
}

test("a key stays across Escape, Enter, Back and a reload, until she has chosen", async (t) => {
  const page = await open(t, (await serve(t)).url);
  await page.locator("#me").click();
  await field(page, "name").fill("ada");
  await press(page, "Register a name");
  await page.keyboard.press("Enter");
  await sees(page, "Save it somewhere safe even if you stay logged in");
  const key = await field(page, "Your key").inputValue();
  assert.equal(await page.locator("#key-form .primary").count(), 0);
  for (const slip of [
    () => page.keyboard.press("Enter"),
    () => page.keyboard.press("Escape"),
    () => field(page, "Your key").press("Enter"),
    () => page.goBack(),
    () => reload(page),
    () => reload(page),
  ]) {
    await slip();
    await sees(page, "ada is yours");
    assert.equal(await field(page, "Your key").inputValue(), key);
  }

  const asked = page.waitForEvent("dialog");
  await page.close({ runBeforeUnload: true });
  await (await asked).dismiss();

  await button(page, "I have saved my key").press("Enter");
  await page.keyboard.press("Enter");
  await press(page, "Your history");
  await sees(page, "No game of yours");
  await press(page, "Back");
  await press(page, "Top players");
  await sees(page, "Nobody is rated yet.");
  assert(!(await stored(page)).includes(key));
  assert(!(await page.content()).includes(key));
});

test("a key that was not put away is forgotten when her code ends", async (t) => {
  const server = await serve(t);
  for (const [name, goOn] of [
    ["ada", reload],
    ["bob", (page) => press(page, "Continue here")],
  ]) {
    const page = await open(t, server.url);
    await say(page, `/register ${name}`);
    await button(page, "Copy key").waitFor();
    const key = await field(page, "Your key").inputValue();
    await textPlayer(t, server, `login ${key}`, "quit").hears("Bye.");
    await sees(page, "You logged in from another connection.");
    await goOn(page);
    await sees(page, "You were logged out.");
    assert(!(await stored(page)).includes(key));
    assert.equal(await page.locator("#key").inputValue(), "");
  }
});

test("a restart does not log out a page that stays open", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  await register(page, "ada");
  await server.stop();
  await isDown(page);
  await server.start();
  await isUp(page);
  await button(page, "Your history").waitFor();
});

test("both forms are what a password manager looks for, and put no key in a URL", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  await page.evaluate(
    "navigator.credentials.store = async (it) => (window.saved = [it.id, it.password]); 0",
  );
  const key = await register(page, "ada");
  assert.deepEqual(await page.evaluate("window.saved"), ["ada", key]);

  const other = await open(t, server.url);
  await logIn(other, `To come back, type: login ${key}`, false);
  await button(other, "ada").waitFor();
  for (const [form, kind] of [
    ["#key-form", "new"],
    ["#login", "current"],
  ]) {
    const fields = `[autocomplete=username], [type=password][autocomplete=${kind}-password]`;
    assert.equal(await other.locator(`${form}[method=post] :is(${fields})`).count(), 2);
  }
  assert.deepEqual([page.url(), other.url()], [server.url, server.url]);
  assert(!(await stored(other)).includes(key));
});

test("Log out asks first, and offers the key that the device holds", async (t) => {
  const server = await serve(t);
  const laptop = await device(t);
  const first = await open(t, server.url, laptop);
  const key = await register(first, "ada", STAY);
  await first.close();

  const page = await open(t, server.url, laptop);
  await press(page, "ada");
  await press(page, "Log out");
  await press(page, "Show my key");
  assert.equal(await field(page, "Your key").inputValue(), key);
  await press(page, "I have saved my key");
  await press(page, "Log out now");
  await page.getByRole("button", { name: /^guest/ }).waitFor();
  assert(!(await stored(page)).includes(key));
});

test("a second tab asks before it takes the account, and a second name keeps the first key", async (t) => {
  const server = await serve(t);
  const laptop = await device(t);
  const key = await register(await open(t, server.url), "ada");
  const first = await open(t, server.url, laptop);
  await logIn(first, key, true);
  await button(first, "ada").waitFor();

  for (const [name, choice] of [
    ["bob", "I have saved my key"],
    ["cy", STAY],
  ]) {
    const tab = await open(t, server.url, laptop);
    await sees(tab, "You are logged in somewhere else.");
    await press(tab, "Put away");
    await seesNo(tab, "somewhere else");
    await register(tab, name, choice);
    assert((await stored(tab)).includes(key));
  }
  const last = await open(t, server.url, laptop);
  await press(last, "Continue here");
  await button(last, "cy").waitFor();
  await seesNo(last, "somewhere else");
});

test("a key that 0.4.0 stored still logs in, and a dead one goes only when she says so", async (t) => {
  const server = await serve(t);
  const key = (await server.admin("register", "ada")).match(/(\w{4}-){3}\w{4}/)[0];
  const localStorage = [{ name: "tictactoe /", value: JSON.stringify({ name: "ada", key }) }];
  const origins = [{ origin: new URL(server.url).origin, localStorage }];
  const page = await open(t, server.url, await device(t, { storageState: { origins } }));
  await button(page, "Your history").waitFor();

  await server.admin("newkey", "ada");
  await press(page, "Continue here");
  await sees(page, "The key of ada no longer works here.");
  assert((await stored(page)).includes(key));
  await press(page, "Forget it");
  assert(!(await stored(page)).includes(key));
});

test("a server with no records says so where she registers", async (t) => {
  const caveat = "This server forgets registered names when it restarts.";
  for (const start of [serveWithoutRecords, serve]) {
    const page = await open(t, (await start(t)).url);
    await say(page, "/name ada");
    await press(page, "ada");
    await button(page, "Register ada").waitFor();
    assert.equal((await page.locator("main").innerText()).includes(caveat), start !== serve);
    await press(page, "Register ada");
    await button(page, "Copy key").waitFor();
    assert.equal((await page.locator("main").innerText()).includes(caveat), start !== serve);
  }
});

test("a banned name is told so, with no button, and again after a reload", async (t) => {
  const server = await serve(t);
  const page = await open(t, server.url);
  await register(page, "ada", STAY);
  await server.admin("ban", "ada");
  await sees(page, "The operator has banned you.");
  assert.equal(await page.getByRole("button").count(), 0);
  await reload(page);
  await sees(page, "This name is banned.");
  await seesNo(page, "logged out");
});

test("a name is remembered, and a reload that loses a login says so", async (t) => {
  const server = await serve(t, "--resume-time", "0");
  const phone = await device(t);
  const first = await open(t, `${server.url}#join=lunch`, phone);
  await accept(first, "ada");
  await sees(first, "Copy link");
  await say(first, "/quit");
  await sees(first, "Bye.");
  const page = await open(t, server.url, phone);
  await press(page, "ada");
  await press(page, "Register ada");
  await press(page, "I have saved my key");
  await reload(page);
  await sees(page, "You were logged out.");
});
