// The real server, real Chromium, a link between them that can fail, and players without a page.

import { spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after } from "node:test";
import { chromium } from "playwright-core";

const PATIENCE = Number(process.env.PATIENCE ?? 20_000);
const BINARY = process.env.TICTACTOE ?? `${import.meta.dirname}/../../target/debug/tictactoe`;
/** Chromium takes this for loopback, but does not count it as secure. */
export const HOME_HOST = "den.local";

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
  args: [`--host-resolver-rules=MAP ${HOME_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1`],
});
after(() => browser.close());

/** A server that ends with the test `t`. */
export async function serve(t, ...flags) {
  const data = mkdtempSync(join(tmpdir(), "tictactoe-"));
  const server = { port: 0, webPort: 0, data };
  let child;
  server.start = async () => {
    const ports = ["--listen", `127.0.0.1:${server.port}`, "--web", `127.0.0.1:${server.webPort}`];
    const rest = ["--data", data, "--drain-time", "0", ...flags];
    child = spawn(BINARY, ["serve", ...ports, ...rest], { stdio: ["ignore", "pipe", "ignore"] });
    for await (const line of createInterface(child.stdout)) {
      const port = Number(line.split(":").at(-1));
      if (line.startsWith("Listening on")) server.port = port;
      if (line.startsWith("Web on")) return Object.assign(server, { webPort: port });
    }
    throw new Error("The server did not start.");
  };
  server.stop = async (signal = "SIGTERM") => {
    if (child.kill(signal)) await once(child, "exit");
  };
  server.admin = (...words) => once(spawn(BINARY, ["admin", "--data", data, ...words]), "exit");
  t.after(async () => {
    await server.stop("SIGKILL");
    rmSync(data, { recursive: true });
  });
  await server.start();
  return Object.assign(server, { url: `http://127.0.0.1:${server.webPort}/` });
}

/** A phone's way to the server. */
export async function linkTo(t, server) {
  const pairs = new Set();
  let isUp = true;
  const listener = createServer((near) => {
    if (!isUp) return near.destroy();
    const pair = [near, connect(server.webPort, "127.0.0.1")];
    pairs.add(pair);
    for (const [from, to] of [pair, pair.toReversed()]) {
      from.pipe(to);
      from.on("error", () => pair.isSilent || to.destroy());
    }
  }).listen(0, "127.0.0.1");
  await once(listener, "listening");
  const link = {
    url: `http://127.0.0.1:${listener.address().port}/`,
    /** Both ends see a close, and nothing gets through until `mend`. */
    cut() {
      isUp = false;
      for (const pair of pairs) pair.forEach((socket) => socket.destroy());
    },
    /** Neither end of any socket so far hears anything more, not even a close. */
    silence() {
      for (const pair of pairs) {
        pair.isSilent = true;
        pair.forEach((socket) => socket.unpipe().resume());
      }
    },
    mend() {
      isUp = true;
    },
  };
  t.after(() => {
    link.cut();
    listener.close();
  });
  return link;
}

/** A device, whose pages fail the test if they throw or break the security policy. */
export async function device(t, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 390, height: 844 },
    reducedMotion: "reduce",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE);
  const faults = [];
  context.on("weberror", (error) => faults.push(error.error()));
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

export const isUp = (page) => page.locator("[data-link=up]").waitFor();
export const button = (page, name) => page.getByRole("button", { name, exact: true });
export const press = (page, name) => button(page, name).click();
export const sees = (page, text) =>
  page.getByText(text).and(page.locator(":visible:not(.unseen)")).first().waitFor();

/** Takes a square, once that can be done, and waits for the mark. */
export async function play(page, square) {
  await press(page, `Square ${square}`);
  await button(page, `Square ${square}`).waitFor({ state: "detached" });
}

/** The board as a screen reader is told it, like `X...O....`. */
export async function boardOf(page) {
  const squares = await page.getByRole("button", { name: /^Square/ }).all();
  const names = await Promise.all(squares.map((square) => square.getAttribute("aria-label")));
  return names.map((name) => name.split(", ")[1] ?? ".").join("");
}

export async function say(page, text) {
  await page.getByRole("textbox", { name: "Chat" }).fill(text);
  await press(page, "Send");
}

/** Presses Play a friend, and gives the link. */
export async function invite(page) {
  await press(page, "Play a friend");
  await button(page, "Copy link").waitFor();
  return page.getByRole("textbox", { name: "Link" }).inputValue();
}

/** Takes up an invitation. */
export async function accept(page, name) {
  await page.getByLabel("Your name").fill(name);
  await press(page, "Play");
}

/** ada and bob in a game, each on a phone, and both behind one link. */
export async function twoFriends(t) {
  const server = await serve(t);
  const link = await linkTo(t, server);
  const ada = await open(t, link.url);
  await say(ada, "/name ada");
  const invitation = await invite(ada);
  const bob = await open(t, invitation);
  await accept(bob, "bob");
  await Promise.all([sees(ada, "Your move"), sees(bob, "ada to move")]);
  return { server, link, ada, bob, invitation };
}

/** Someone on TCP, who has sent `lines`. */
export function textPlayer(t, server, ...lines) {
  const socket = connect(server.port, "127.0.0.1").setEncoding("utf8");
  const news = new EventEmitter();
  let unread = "";
  socket.on("data", (text) => {
    unread += text;
    news.emit("text");
  });
  socket.on("error", () => undefined);
  t.after(() => socket.destroy());
  const player = {
    send(...lines) {
      socket.write(lines.map((line) => `${line}\n`).join(""));
    },
    /** Waits for `text`, and gives all that came up to there. */
    async hears(text) {
      const signal = AbortSignal.timeout(PATIENCE);
      while (!unread.includes(text)) {
        await once(news, "text", { signal }).catch(() => {
          throw new Error(`No "${text}" in:\n${unread}`);
        });
      }
      const heard = unread.slice(0, unread.indexOf(text) + text.length);
      unread = unread.slice(heard.length);
      return heard;
    },
  };
  player.send(...lines);
  return player;
}
