// The browser's history. Each open dialog has an entry, so Back closes one. The entry also keeps the
// tab's memory, because no other tab shares that and no setting refuses it.

/** @import { State, Tab } from "./types.js" */

import { linkIn, urlOf } from "./links.js";
import { ITEM, load, save } from "./storage.js";

/** Nothing tells of a reload that was stopped, so after this long it is taken for one. */
const LONGEST_RELOAD = 30_000;
/** A busy page may hear of a reload this long after it began. */
const LONGEST_NOTICE = 500;
const COPY = `${ITEM} entry`;

/** Runs from the page's own `history.go` until that has been done. */
let rewinding = 0;
/** When the browser began to leave or reload the page. */
let leftAt = 0;
/** When the page last added an entry. */
let pushedAt = -Infinity;

addEventListener("beforeunload", () => (leftAt = Date.now()));
addEventListener("pageshow", () => {
  leftAt = 0;
  save("sessionStorage", COPY, null);
});

// If the history changed just as a reload began, Chrome may drop the entry's state, so a copy is
// left. It may also reload the entry before a new one, and rewinding from there would leave the site.
addEventListener("pagehide", () => {
  const isEntryNew = Math.abs(leftAt - pushedAt) < LONGEST_NOTICE;
  save("sessionStorage", COPY, { ...history.state, depth: isEntryNew ? 0 : depth() });
});
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
if (visit?.type === "reload")
  history.replaceState(load("sessionStorage", COPY) ?? history.state, "");

/**
 * A new entry has nothing but the link in its URL.
 * @returns {Tab}
 */
export function savedTab() {
  const link = linkIn(location.search + location.hash);
  const empty = { code: null, last: null, dialogs: [], reviewed: 0, log: [], putAway: [] };
  // An old browser stops here, and keeps the words that `boot.js` has for it.
  return { ...empty, link, reloadedFor: null, ...structuredClone(history.state) };
}

/** @param {State} state */
export function saveTab(state) {
  if (rewinding) return;
  const { code, last, link, dialogs, reviewed, putAway, reloadedFor } = state;
  // An answer is not worth finding again, and nobody is left to confirm chat after a reload.
  const log = state.log
    .filter(({ kind }) => kind !== "answer" && kind !== "refusal")
    .map((entry) => ({ ...entry, delivery: entry.delivery && "unsure" }));
  const entry = { code, last, link, dialogs, reviewed, log, putAway, reloadedFor, depth: depth() };
  // If the URL or the entries change while a reload is on its way, Chrome loses track of them.
  const isLeaving = Date.now() - leftAt < LONGEST_RELOAD;
  const url = isLeaving ? location.href : urlOf(link ?? last?.permalink);
  const wanted = isLeaving ? entry.depth : dialogs.length + (state.key ? 1 : 0);
  try {
    if (url !== location.href || JSON.stringify(entry) !== JSON.stringify(history.state))
      history.replaceState(entry, "", url);
    while (entry.depth < wanted) {
      history.pushState({ ...entry, depth: ++entry.depth }, "");
      pushedAt = Date.now();
    }
  } catch {
    // Safari throws if the history is changed too often. The next change tries again.
  }
  // Until there is a view, it is not known whether a key is waiting to be shown.
  if (entry.depth > wanted && state.view) {
    history.go(wanted - entry.depth);
    // A tab that was copied or restored may not have those entries.
    rewinding = setTimeout(() => {
      history.replaceState({ ...entry, depth: wanted }, "");
      dispatchEvent(new Event("popstate"));
    }, 2000);
  }
}

/**
 * @param {(depth: number) => void} moved Is called after Back, Forward or a new link.
 * @param {() => void} rewound Is called once the entries of closed dialogs have been left.
 */
export function listenToHistory(moved, rewound) {
  addEventListener("popstate", () => {
    const isOwnDoing = rewinding && history.state;
    clearTimeout(rewinding);
    rewinding = 0;
    if (isOwnDoing) rewound();
    else moved(depth());
  });
}

/** @returns {number} */
function depth() {
  return history.state?.depth ?? 0;
}
