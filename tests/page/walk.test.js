// People do whatever is on offer, between accidents. After each step every page agrees with the
// server, and no accident has cost anyone anything.
//
// The seed fixes the dice, but not the timing, so a finding may take a few runs to come again.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, eventually, isDown, serve, textPlayer, wake } from "./support.js";
import { Walker } from "./walker.js";

const FIRST_SEED = Number(process.env.WALK_SEED ?? 1);
const END = Date.now() + Number(process.env.WALK_MINUTES ?? 0) * 60_000;
const STEPS = 200;

const ARRIVALS = {
  ada: "#join=lunch",
  bob: "#join=lunch",
  cy: "",
  watcher: "#watch=lunch",
  projector: "#cup=cup",
};
const LINKS = ["#join=lunch", "#join=lunch", "#join=tea", "#watch=lunch", "#enter=cup"];
const TYPED = ["hello", "well played", "/top", "/xyz", "/standings cup", "/host cup 1h"];
/** What the player on TCP sends, besides moves. */
const LINES = "join lunch,join,r,r,q,leave,say hi,host cup 1h,enter cup,start,stop".split(",");

/** Each of these is over at once. */
const MISHAPS = {
  // If the page is just then closing a dialog, that cancels the reload.
  reload: ({ page }) => eventually(() => page.reload({ timeout: 5000 })),
  async "leave the site and return"({ page, link }) {
    // If the page is just then closing a dialog, its own navigation may win.
    await page.goto(`${link.url}health`).catch(() => null);
    await eventually(() => page.url().endsWith("health") && page.goBack());
  },
  async "lose the socket"({ page, link }) {
    link.cut();
    await isDown(page);
    link.mend();
  },
  async "lose the socket in silence"({ page, link }) {
    const another = page.waitForEvent("websocket");
    link.silence();
    await wake(page);
    await another;
  },
};

/** Each of these lasts while the others go on, and gives the function that ends it. */
const ABSENCES = {
  async "go offline"({ page, link }) {
    link.cut();
    await isDown(page);
    return link.mend;
  },
  stall: ({ link }) => link.stall(),
  async freeze({ page, device }) {
    const tools = await device.newCDPSession(page);
    await tools.send("Page.setWebLifecycleState", { state: "frozen" });
    return () => tools.send("Page.setWebLifecycleState", { state: "active" });
  },
};

class Walk {
  trail = [];
  #seed;

  constructor(t, seed, server) {
    this.#seed = seed * 7919;
    Object.assign(this, { t, server });
    this.#connect();
  }

  /** Park and Miller's generator. */
  #pick(list) {
    this.#seed = (this.#seed * 48271) % 0x7fffffff;
    return list[this.#seed % list.length];
  }

  /** Runs one of `actions`, whose names go in the trail. */
  #take(actions, walker) {
    const [name, act] = this.#pick(Object.entries(actions));
    this.trail.push(`${walker.label}: ${name}`);
    return act(walker);
  }

  #connect() {
    this.tom = textPlayer(this.t, this.server, "name tom");
    this.clerk = textPlayer(this.t, this.server, "format json");
  }

  async step() {
    // Left to chance, hardly any game would get to its end.
    const movers = this.walkers.filter(({ told }) => told.isDue);
    const walker = this.#pick([...this.walkers, ...movers, ...movers, ...movers]);
    const roll = this.#pick([...Array(100).keys()]);
    const isPlayer = !["watcher", "projector"].includes(walker.label);
    if (walker.comeBack) await this.#return(walker);
    else if (roll < 2) await this.#restart();
    else if (roll < 14) await this.#mishap(walker);
    else if (roll < 18) walker.comeBack = await this.#leave(walker);
    else if (roll < 24 || !isPlayer) this.#sendLine();
    else if (roll < 27) await this.#reopen(walker);
    else if (roll < 35) await this.#hurry(walker);
    else await this.#act(walker);
    await this.check();
  }

  async check() {
    const present = this.walkers.filter(({ comeBack }) => !comeBack);
    await Promise.all(present.map((walker) => walker.look()));
    await eventually(async () => {
      const [rows, standings] = await Promise.all([this.#who(), this.#standings()]);
      await Promise.all(present.map((walker) => walker.check(rows, standings)));
    });
  }

  /** What each page's player is doing, by name. */
  async #who() {
    const rows = (await this.server.admin("who")).split("\n").map((row) => row.split(/\s+/));
    const pages = rows.filter(([, , transport]) => transport === "web");
    return new Map(pages.map(([name, , , ...doing]) => [name, doing.join(" ")]));
  }

  async #standings() {
    this.clerk.send("standings cup", "board");
    const heard = await this.clerk.hears("not_in_game");
    return JSON.parse(/{"type":"standings".*/.exec(heard)?.[0] ?? "null");
  }

  #sendLine() {
    const line = this.#pick([this.#pick(LINES), "move"]);
    this.trail.push(`tom: ${line}`);
    // If a move is due, the first of these that is free makes it.
    this.tom.send(...(line === "move" ? [..."519372846"].map((it) => `move ${it}`) : [line]));
  }

  /** Gives what she did. */
  async #act(walker) {
    const { page, link } = walker;
    const { lasting: sight } = await walker.look();
    const actions = [];
    const offer = (times, name, act) => actions.push(...Array(times).fill([name, act]));
    // A button may go just as she reaches for it.
    const tap = (locator) =>
      locator[this.#pick(["click", "click", "dblclick"])]({ timeout: 2000 }).catch(() =>
        this.trail.push("  which had gone"),
      );
    for (const square of sight.free)
      offer(8, `square ${square}`, () => tap(button(page, `Square ${square}`)));
    for (const label of await page.locator("button:not(.square):visible").allTextContents()) {
      const found = page.locator("button:visible").getByText(label, { exact: true }).first();
      offer(
        /rematch|^Play( them| a stranger)?$|Start/i.test(label) ? 16 : 2,
        `press ${label}`,
        () => tap(found),
      );
    }
    for (const input of await page.locator("#answer:visible, #join-name:visible:enabled").all()) {
      const word = this.#pick([walker.label, "lunch", "Mary Ann"]);
      offer(4, `answer ${word}`, () => input.fill(word).then(() => input.press("Enter")));
    }
    for (const input of await page.locator("#words:visible").all()) {
      const text = this.#pick(TYPED);
      offer(3, `type ${text}`, () => input.fill(text).then(() => input.press("Enter")));
    }
    const fragment = this.#pick(LINKS);
    offer(3, `open ${fragment}`, () => page.goto(link.url + fragment));
    if (sight.dialog !== "now") offer(3, "go Back", () => page.goBack());

    const [name, act] = this.#pick(actions);
    this.trail.push(`${walker.label}: ${name}`);
    await act();
    return name;
  }

  /** She does something, and has a mishap before she can see what came of it. */
  async #hurry(walker) {
    const before = await walker.look();
    const action = await this.#act(walker);
    if (before.isStopped) return;
    await this.#take(MISHAPS, walker);
    const mayRename = /answer|Play$|OK|Register|Log out|Continue/.test(action);
    if (!mayRename) await this.#assertSamePlayer(walker, before);
  }

  async #mishap(walker) {
    const before = await walker.look();
    if (before.isStopped) return;
    const { name } = before;
    // A tournament moves on by itself, and a stranger is not kept waiting for a rematch.
    const { link, buttons } = before.lasting;
    const isSteady =
      (await this.#standings())?.over !== false && (link || !/rematch/i.test(buttons));
    await this.#take(MISHAPS, walker);
    await this.#assertSamePlayer(walker, before);
    if (!isSteady) return;
    await eventually(async () =>
      assert.deepEqual((await walker.look()).lasting, before.lasting, `what ${name} sees`),
    );
  }

  async #leave(walker) {
    const before = await walker.look();
    if (before.isStopped) return null;
    const { restarts } = this;
    const end = await this.#take(ABSENCES, walker);
    return async () => {
      await end();
      await wake(walker.page);
      if (restarts === this.restarts) await this.#assertSamePlayer(walker, before);
    };
  }

  async #return(walker) {
    this.trail.push(`${walker.label}: come back`);
    await walker.comeBack();
    walker.comeBack = null;
  }

  async #assertSamePlayer(walker, before) {
    const after = await walker.look();
    // Only an absent guest's name can be taken, and then she is told.
    const news = await walker.page.locator("#log").textContent();
    if (after.isStopped || news.includes(`Someone took the name ${before.name}`)) return;
    assert.deepEqual([after.name, after.account], [before.name, before.account]);
  }

  /** She closes her tab, and opens its link in another. */
  async #reopen(walker) {
    const before = await walker.look();
    const url = walker.page.url();
    this.trail.push(`${walker.label}: close the tab, and open ${before.lasting.link}`);
    await walker.page.close();
    await walker.openTab(url);
    const { lasting: sight } = await walker.look();
    if (!isInRoom(before)) return;
    // A device that stays logged in needs no press.
    if (sight.panel === "join") await walker.page.locator("#join-continue").click();
    await this.#assertSameRoom(walker, before);
    await this.#assertSamePlayer(walker, before);
  }

  async #restart() {
    const present = this.walkers.filter(({ comeBack }) => !comeBack);
    const before = await Promise.all(present.map((walker) => walker.look()));
    this.trail.push("restart");
    this.restarts = (this.restarts ?? 0) + 1;
    await this.server.stop();
    await Promise.all(present.map(({ page }) => isDown(page)));
    await this.server.start();
    this.#connect();
    for (const [index, walker] of present.entries()) {
      await wake(walker.page);
      if (isInRoom(before[index])) await this.#assertSameRoom(walker, before[index]);
    }
  }

  #assertSameRoom(walker, { lasting: before }) {
    return eventually(async () => {
      const { lasting: after } = await walker.look();
      assert.equal(after.link, before.link, `the room of ${walker.label}`);
      if (before.mover) assert.equal(after.board, before.board, `the game of ${walker.label}`);
      assert.notEqual(after.panel, "join");
    });
  }
}

function isInRoom({ isStopped, lasting: { link, panel, dialog } }) {
  return !isStopped && link.startsWith("#join=") && panel === "offer" && dialog === "now";
}

test("a random walk", async (t) => {
  for (let seed = FIRST_SEED; seed === FIRST_SEED || Date.now() < END; seed++) {
    await t.test(`seed ${seed}`, async (t) => {
      const server = await serve(t, "--wait", "1h", "--turn-time", "0", "--resume-time", "1h");
      const walk = new Walk(t, seed, server);
      const arrive = ([label, fragment]) => Walker.arrive(t, server, label, fragment);
      walk.walkers = await Promise.all(Object.entries(ARRIVALS).map(arrive));
      try {
        await walk.check();
        for (let step = 0; step < STEPS; step++) await walk.step();
      } catch (error) {
        t.diagnostic(walk.trail.join("\n"));
        throw error;
      }
      t.diagnostic(`${walk.trail.filter((it) => it.includes(": square")).length} moves`);
    });
  }
});
