// The chat box, and the log of what was said.

/** @import { Entry } from "./types.js" */

import { find, isolated, make } from "./dom.js";
import { saveTab, tab } from "./memory.js";

const MAX_ENTRIES = 100;

const log = find("log", HTMLElement);
const words = find("words", HTMLInputElement);

tab.log?.forEach(show);
// A log that changes size, as when the phone is turned, stays at its end.
new ResizeObserver(() => (log.scrollTop = log.scrollHeight)).observe(log);

/** @param {(text: string) => Promise<boolean>} send Says whether it was sent, or has to be kept. */
export function listenToTalk(send) {
  find("say", HTMLElement).addEventListener("submit", async (event) => {
    event.preventDefault();
    const text = words.value.trim();
    words.value = "";
    if (text && !(await send(text).catch(() => false))) words.value ||= text;
  });
}

/** @param {boolean} hasPartner */
export function drawTalk(hasPartner) {
  document.body.classList.toggle("alone", !hasPartner);
}

/** @param {Entry} entry */
export function addToLog(entry) {
  show(entry);
  // An answer may hold a resume code, and is not worth finding again.
  if (entry.kind !== "answer") saveTab({ log: [...(tab.log ?? []), entry].slice(-MAX_ENTRIES) });
}

/**
 * Removes the entries of these kinds, from the page and from what a reload restores.
 * @param {Entry["kind"][]} kinds
 */
export function forget(...kinds) {
  for (const line of log.querySelectorAll(`.${kinds.join(", .")}`)) line.remove();
  saveTab({ log: (tab.log ?? []).filter(({ kind }) => !kinds.includes(kind)) });
}

/** @param {Entry} entry */
function show({ kind, from, text }) {
  const isReadingBack = log.scrollHeight - log.scrollTop - log.clientHeight > 40;
  const parts = from ? [make("bdi", "from", from), " ", make("bdi", "", text)] : isolated(text);
  const line = log.appendChild(make("p", kind, ...parts));
  if (log.children.length > MAX_ENTRIES) log.firstChild?.remove();
  // A long answer is read from its start.
  if (!isReadingBack || kind !== "other") log.scrollTop = line.offsetTop;
}
