// The real server, a link to it that can fail, and players without a page.

import { execFile, spawn } from "node:child_process";
import { EventEmitter, once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE = Number(process.env.PATIENCE ?? 20_000);
const BINARY = process.env.TICTACTOE ?? `${import.meta.dirname}/../../target/debug/tictactoe`;

/** A server that keeps records, and ends with the test `t`. */
export async function serve(t, ...flags) {
  const data = mkdtempSync(join(tmpdir(), "tictactoe-"));
  const server = await serveWithoutRecords(t, "--data", data, ...flags);
  t.after(() => rmSync(data, { recursive: true }));
  server.admin = (...words) =>
    new Promise((resolve) => {
      execFile(BINARY, ["admin", "--data", data, ...words], (_, output) => resolve(output));
    });
  return server;
}

export async function serveWithoutRecords(t, ...flags) {
  const server = { port: 0, webPort: 0 };
  let child;
  server.start = async () => {
    const ports = ["--listen", `127.0.0.1:${server.port}`, "--web", `127.0.0.1:${server.webPort}`];
    const rest = ["--drain-time", "0", ...flags];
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
  t.after(() => server.stop("SIGKILL"));
  await server.start();
  return Object.assign(server, { url: `http://127.0.0.1:${server.webPort}/` });
}

/** A phone's way to the server. */
export async function linkTo(t, server) {
  const pairs = new Set();
  let [isUp, delay, gate] = [true, 0, null];
  const listener = createServer((near) => {
    if (!isUp) return near.destroy();
    const pair = [near, connect(server.webPort, "127.0.0.1")];
    pairs.add(pair);
    for (const [from, to] of [pair, pair.toReversed()]) {
      let queue = Promise.resolve();
      const pass = (act) => {
        const due = [queue, gate, delay && sleep(delay)];
        if (!to.hearsNothing) queue = Promise.all(due).then(act);
      };
      from.on("data", (bytes) => pass(() => to.write(bytes)));
      from.on("close", () => pass(() => to.end()));
      from.on("error", () => undefined);
      from.on("close", () => to.destroyed && pairs.delete(pair));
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
    mend() {
      isUp = true;
    },
    /** Neither end of any socket so far hears anything more, not even a close. */
    silence() {
      for (const [near, far] of pairs) near.hearsNothing = far.hearsNothing = true;
    },
    /** Likewise, but the server still hears the phone. */
    deafen() {
      for (const [near] of pairs) near.hearsNothing = true;
    },
    /** Holds everything back until the function that this returns is called. */
    stall() {
      let release;
      gate = new Promise((resolve) => (release = resolve));
      return release;
    },
    slowTo(roundTrip) {
      delay = roundTrip / 2;
    },
  };
  t.after(() => {
    link.cut();
    listener.close();
  });
  return link;
}

/** Tries `check` until it no longer throws, for what cannot be waited for as an event. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await sleep(25)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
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
