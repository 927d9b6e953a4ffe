// The connection's states, with no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

// The page has no package.json that would tell Node that its scripts are modules.
const source = readFileSync(`${import.meta.dirname}/../../src/ui/web/page/connection.js`, "base64");
const { START, next } = await import(`data:text/javascript;base64,${source}`);

const EVENTS = {
  ...Object.fromEntries(
    ["opened", "arrived", "retry", "woke", "asked"].map((type) => [type, { type }]),
  ),
  died: { type: "lost", closing: null },
  kicked: { type: "lost", closing: { text: "Bye.", then: "ask" } },
  banned: { type: "lost", closing: { text: "Bye.", then: "give_up" } },
};
const after = (names) => names.split(" ").reduce((now, name) => next(now, EVENTS[name]), START);

test("each event leads where it should, and one out of turn changes nothing", () => {
  for (const [events, state] of [
    ["arrived retry asked", "connecting"],
    ["opened woke retry", "resuming"],
    ["opened arrived opened woke retry asked", "live"],
    ["opened arrived died opened arrived", "waiting"],
    ["opened died woke opened arrived", "live"],
    ["opened arrived kicked died woke retry opened", "stopped"],
    ["opened arrived kicked asked", "connecting"],
    ["opened arrived banned asked", "stopped"],
  ]) {
    assert.equal(after(events).state, state, events);
  }
});

test("failures count until the player is back, and a press counts for one try", () => {
  assert.equal(after("died retry opened died retry died").failures, 3);
  assert.equal(after("died retry opened arrived died").failures, 1);
  assert(after("kicked asked opened").isAsked);
  assert(!after("kicked asked died retry opened").isAsked);
});
