// The page works on any screen, for anyone, and whatever other players type.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  HOME_HOST,
  accept,
  button,
  device,
  invite,
  isUp,
  open,
  play,
  press,
  say,
  sees,
  serve,
  textPlayer,
  twoFriends,
} from "./support.js";

test("a game is played by the keyboard alone, and announced", async (t) => {
  const page = await open(t, (await serve(t)).url);
  const choose = async (name) => {
    await button(page, name).waitFor();
    for (let tabs = 0; !(await button(page, name).evaluate((it) => it.matches(":focus"))); tabs++) {
      assert(tabs < 20, `${name} cannot be reached`);
      await page.keyboard.press("Tab");
    }
    await page.keyboard.press("Enter");
  };
  const announces = (text) => page.getByRole("status").getByText(text).waitFor();
  await choose("Play the computer");
  await choose("Medium");
  await choose("Square 1");
  await announces(/played 5\. Your move\./);
  for (const key of ["ArrowDown", "ArrowDown", "ArrowRight", "ArrowRight", " "])
    await page.keyboard.press(key);
  await announces(/played 3\. Your move\./);
  await page.keyboard.press("7");
  await announces(/played 8\. Your move\./);
  await page.keyboard.press("4");
  await announces("You win.");
  await choose("Menu");
  await sees(page, "Play a friend");
});

test("plain HTTP with no storage still copies, plays and comes back", async (t) => {
  const server = await serve(t);
  const phone = await device(t, { permissions: ["clipboard-read"] });
  await phone.addInitScript(() => {
    for (const storage of ["localStorage", "sessionStorage"]) {
      Object.defineProperty(window, storage, {
        get() {
          throw new DOMException("Refused", "SecurityError");
        },
      });
    }
  });
  const page = await open(t, server.url.replace("127.0.0.1", HOME_HOST), phone);
  assert.equal(await page.evaluate("isSecureContext"), false);
  const link = await invite(page);
  await sees(page, "Only people on your network can open the link.");
  assert(!(await button(page, "Share").isVisible()));
  await press(page, "Copy link");
  await button(page, "Copied").waitFor();
  const reader = await open(t, server.url, phone);
  assert.equal(await reader.evaluate("navigator.clipboard.readText()"), link);

  await accept(await open(t, link, phone), "bob");
  await play(page, 5);
  await page.reload();
  await button(page, "Square 5, X").waitFor();
});

test("what another player types stays text, and turns nothing round", async (t) => {
  const server = await serve(t);
  const markup = `<img src=x onerror="document.title='hit'"> &amp; </p><b>`;
  const eve = textPlayer(t, server, "name שלום", "join lunch");
  await eve.hears("Waiting");
  const page = await open(t, `${server.url}#join=lunch`);
  await accept(page, "ada");
  await eve.hears("Playing");
  eve.send(`say ${markup}`);
  await sees(page, markup);
  assert.equal(await page.locator("#log :is(img, b)").count(), 0);
  const holders = await page.getByText("שלום").and(page.locator(":visible:not(.unseen)")).all();
  assert(holders.length >= 3);
  for (const holder of holders) assert.equal(await holder.evaluate((it) => it.tagName), "BDI");

  await server.admin("announce", markup);
  await sees(page, `Operator: ${markup}`);
  assert.equal(await page.locator("#banners :is(img, b)").count(), 0);
});

test("the page asks only its own server, for at most 80 KB, with no secret in a URL", async (t) => {
  const server = await serve(t);
  const phone = await device(t);
  const page = await phone.newPage();
  const [requests, urls] = [[], []];
  page.on("requestfinished", (request) => requests.push(request));
  page.on("websocket", (socket) => urls.push(socket.url()));
  const policy = (await page.goto(server.url)).headers()["content-security-policy"];
  await isUp(page);
  assert.match(policy, /default-src 'none'.*frame-ancestors 'none'/);
  assert.doesNotMatch(policy, /unsafe-/);
  assert(policy.includes(` ws://${new URL(server.url).host} `));
  const sizes = await Promise.all(requests.map((request) => request.sizes()));
  const bytes = sizes.reduce((sum, it) => sum + it.responseBodySize + it.responseHeadersSize, 0);
  assert(bytes > 10_000 && bytes <= 80_000, `${bytes}`);

  await invite(page);
  const code = await page.evaluate("history.state.code");
  await page.reload();
  await sees(page, "Copy link");
  for (const url of [...urls, page.url(), ...requests.map((request) => request.url())]) {
    assert.equal(new URL(url).host, new URL(server.url).host);
    assert(!url.includes(code));
  }
  assert.deepEqual(await phone.cookies(), []);
});

test("a page from before an upgrade loads itself again, and keeps its game", async (t) => {
  const { link, ada } = await twoFriends(t);
  await play(ada, 5);
  await ada.evaluate("document.getElementById('edition').content = 'old'");
  const reloaded = ada.waitForEvent("load");
  link.cut();
  link.mend();
  await reloaded;
  await button(ada, "Square 5, X").waitFor();
  await say(ada, "/games");
  await sees(ada, "online");
});

test("a mark draws itself unless motion is turned down", async (t) => {
  const page = await open(t, (await serve(t)).url);
  await press(page, "Two on this device");
  await play(page, 5);
  const animation = () =>
    page
      .locator(".square path")
      .first()
      .evaluate((it) => getComputedStyle(it).animationName);
  assert.equal(await animation(), "none");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  assert.equal(await animation(), "draw");
});
