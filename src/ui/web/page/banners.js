// News that stays in sight until it stops being true, or is put away.

/** @import { Banner, State } from "./types.js" */

import { pick } from "./actions.js";
import { find, guard, isNew, isolated, make } from "./dom.js";
import { state, update } from "./state.js";

const list = find("banners", HTMLElement);

/** @param {State} state */
export function drawBanners({ view, banner, putAway }) {
  const all = view ? [...(banner ? [banner] : []), ...view.frame.banners] : [];
  const shown = all.filter((it) => !putAway.includes(JSON.stringify(it)));
  if (!isNew(list, shown)) return;
  list.replaceChildren(...shown.map(boxOf));
  guard(list);
}

/** @param {Banner} banner */
function boxOf(banner) {
  const { text, choice, act } = banner;
  const isOwn = banner === state.banner;
  const box = make("div", "banner", make("p", "", ...isolated(text)));
  if (choice) {
    box.appendChild(make("button", "", choice.label)).onclick = async () => {
      act?.();
      if ((await pick(choice)) && isOwn) update({ banner: null });
    };
  }
  const close = box.appendChild(make("button", "quiet", "×"));
  close.setAttribute("aria-label", "Put away");
  close.onclick = () =>
    update(isOwn ? { banner: null } : { putAway: [...state.putAway, JSON.stringify(banner)] });
  return box;
}
