// The page draws the server's latest view, and sends the lines that its choices come with. It has no
// rule of the game. This file joins the parts:
//
//   the server -> session.js -> state.js -> draw.js and history.js
//   a press -> actions.js -> state.js, and the server

import { followLink } from "./actions.js";
import { answerOtherTabs } from "./device.js";
import { draw } from "./draw.js";
import { listenToHistory, saveTab, savedTab } from "./history.js";
import { isSameLink } from "./links.js";
import { connect } from "./session.js";
import { CutOff } from "./socket.js";
import { listeners, state, update } from "./state.js";

// Whatever was under way when a socket was lost ends there. The connection's state tells of it.
addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof CutOff) event.preventDefault();
});

listenToHistory(
  (depth) => {
    const { link } = savedTab();
    const isNew = !isSameLink(link, state.link);
    update({ link, dialogs: state.dialogs.slice(0, depth), problem: "" });
    if (isNew) void followLink();
  },
  () => saveTab(state),
);
answerOtherTabs(() => state.code);
listeners.push(draw, saveTab);
draw(state);
connect(followLink);
