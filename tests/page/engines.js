// One tab in each of the three engines, behind the same few methods. Elements are named by XPath.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import puppeteer from "puppeteer-core";
import { eventually } from "./server.js";

export const ENGINES = {
  Chromium: (t) =>
    byPuppeteer(t, {
      executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium",
      args: ["--no-sandbox", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
    }),
  Firefox: (t) =>
    byPuppeteer(t, {
      browser: "firefox",
      executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
      extraPrefsFirefox: { "network.dns.disabled": true },
    }),
  WebKit: byWebDriver,
};

async function byPuppeteer(t, options) {
  const browser = await puppeteer.launch(options);
  t.after(() => browser.close());
  const page = await browser.newPage();
  page.on("dialog", (dialog) => dialog.accept());
  return {
    evaluate: (expression) => page.evaluate(expression),
    goto: (url) => page.goto(url),
    reload: () => page.reload(),
    click: (path) => page.click(`xpath/${path}`),
    type: (path, text) => page.type(`xpath/${path}`, text),
  };
}

async function byWebDriver(t) {
  const port = await freePort();
  // With a process group of its own, the X server and the browser can be ended with it.
  const driver = spawn("xvfb-run", ["--auto-servernum", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
  });
  t.after(() => process.kill(-driver.pid));
  let base = `http://127.0.0.1:${port}/session`;
  const post = async (path, body = {}) => {
    const response = await fetch(base + path, { method: "POST", body: JSON.stringify(body) });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  };
  const element = async (value) =>
    `/element/${Object.values(await post("/element", { using: "xpath", value }))[0]}`;

  const { sessionId } = await eventually(() => post("", { capabilities: {} }));
  base += `/${sessionId}`;
  return {
    evaluate: (expression) => post("/execute/sync", { script: `return ${expression}`, args: [] }),
    goto: (url) => post("/url", { url }),
    reload: () => post("/refresh"),
    click: async (path) => post(`${await element(path)}/click`),
    type: async (path, text) => post(`${await element(path)}/value`, { text }),
  };
}

async function freePort() {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address();
  await once(listener.close(), "close");
  return port;
}
