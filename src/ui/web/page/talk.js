// The chat box, and the log of what happened and what was said.

/** @import { Entry, State } from "./types.js" */

import { pick, say } from "./actions.js";
import { find, isolated, make, write } from "./dom.js";
import { state, update } from "./state.js";

const log = find("log", HTMLElement);
const form = find("say", HTMLElement);
const words = find("words", HTMLInputElement);
const command = find("command", HTMLElement);
const block = find("block", HTMLElement);

/** An entry keeps its element, so that a screen reader reads it once. @type {Map<Entry, HTMLElement>} */
const lines = new Map();

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = words.value.trim();
  words.value = "";
  if (text && !(await say(text))) words.value ||= text;
});
command.addEventListener("click", () => {
  update({ isTyping: true });
  words.value ||= "/";
  words.focus();
});

// A log that changes size, as when the phone is turned, stays at its end.
new ResizeObserver(() => {
  if (state.log.at(-1)?.kind !== "answer") log.scrollTop = log.scrollHeight;
  keepBoxInSight();
}).observe(log);
addEventListener("resize", keepBoxInSight);
words.addEventListener("focus", keepBoxInSight);

/** @param {State} state */
export function drawTalk({ view, log: entries, isTyping }) {
  const choice = view?.frame.block_choice;
  // What she is typing must not vanish when the other player leaves.
  form.hidden = !choice && !isTyping && !words.value;
  command.hidden = !form.hidden;
  words.placeholder = choice ? "Chat" : "/help lists the commands";
  block.hidden = !choice;
  write(block, choice?.label ?? "");
  block.onclick = () => choice && pick(choice);

  const isReadingBack = log.scrollHeight - log.scrollTop - log.clientHeight > 40;
  for (const [entry, line] of lines) {
    if (!entries.includes(entry) && lines.delete(entry)) line.remove();
  }
  entries.forEach((entry, index) => {
    if (lines.has(entry)) return;
    const line = log.insertBefore(lineOf(entry), log.children[index] ?? null);
    lines.set(entry, line);
    // A long answer is read from its start.
    if (!isReadingBack || entry.kind !== "other") log.scrollTop = line.offsetTop;
  });
}

function keepBoxInSight() {
  if (document.activeElement === words) form.scrollIntoView({ block: "end" });
}

/** @param {Entry} entry */
function lineOf({ kind, from, text, delivery }) {
  const parts = from ? [make("bdi", "from", from), " ", make("bdi", "", text)] : isolated(text);
  if (delivery === "unsure") parts.push(" ", make("span", "doubt", "Perhaps not sent"));
  return make("p", `${kind} ${delivery ?? ""}`, ...parts);
}
