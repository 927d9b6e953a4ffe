// The browser's history. Each open step has an entry, so Back closes one. The entry also keeps the
// tab's memory, because no other tab shares that and no setting refuses it.

/** @import { State, Tab } from "./types.js" */

import { isSameLink, linkIn, urlOf } from "./links.js";
import { ITEM, load, save } from "./storage.js";

const COPY = `${ITEM} entry`;

/** Runs from the page's own `history.go` until that has been done. */
let rewinding = 0;

// Chrome drops an entry's state if its URL changes while a reload is on its way, so a copy is left.
addEventListener("pagehide", () => save("sessionStorage", COPY, [history.state, location.href]));
const [visit] = /** @type {PerformanceNavigationTiming[]} */ (
  performance.getEntriesByType("navigation")
);
const [copy, urlOfCopy] = load("sessionStorage", COPY) ?? [];
save("sessionStorage", COPY, null);
if (copy && !history.state && visit?.type === "reload") history.replaceState(copy, "", urlOfCopy);

/** @returns {Tab} */
export function savedTab() {
  const empty = { code: null, last: null, steps: [], reviewed: 0, log: [], putAway: [] };
  // An old browser stops here, and keeps the words that `boot.js` has for it.
  return { ...empty, reloadedFor: null, ...structuredClone(history.state) };
}

/** The link in the URL, unless the page put it there to say where the player was. */
export function linkToFollow() {
  const link = linkIn(location.search + location.hash);
  return isSameLink(link, savedTab().last?.spot) ? null : link;
}

/** @param {State} state */
export function saveTab(state) {
  if (rewinding) return;
  const { code, last, steps, reviewed, putAway, reloadedFor } = state;
  // An answer is not worth finding again, and nobody is left to confirm chat after a reload.
  const log = state.log
    .filter(({ kind }) => kind !== "answer" && kind !== "refusal")
    .map((entry) => ({ ...entry, delivery: entry.delivery && "unsure" }));
  const url = urlOf(state.link ?? last?.spot);
  const wanted = steps.length + (state.key ? 1 : 0);
  const entry = { code, last, steps, reviewed, log, putAway, reloadedFor, depth: depth() };
  try {
    if (url !== location.href || JSON.stringify(entry) !== JSON.stringify(history.state))
      history.replaceState(entry, "", url);
    while (entry.depth < wanted) history.pushState({ ...entry, depth: ++entry.depth }, "");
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
 * @param {() => void} rewound Is called once the entries of closed steps have been left.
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
