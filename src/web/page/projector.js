// `#cup=NAME`: one tournament and nothing else, for a room full of people to see.

/** @import { Socket } from "./socket.js" */
/** @import { View } from "./types.js" */

import { drawCupHeading } from "./standings.js";

const RETRY_INTERVAL = 2000;
/** Each socket starts a loop, perhaps while the last one's is still asleep. */
let latestLoop = 0;

/**
 * Watches the tournament, or the next one of that name, until the socket is lost.
 * @param {Socket} socket
 * @param {string} name
 * @param {() => View | null} view
 */
export async function project(socket, name, view) {
  const loop = ++latestLoop;
  for (let isFirst = true; socket.isReady && loop === latestLoop; isFirst = false) {
    if (!view()?.spot) {
      const refusal = await socket.ask(`watch #${name}`);
      if (refusal && isFirst && (await socket.ask(`standings ${name}`))) {
        drawCupHeading(
          name,
          refusal.code === "nothing_to_watch"
            ? "Waiting for the tournament to open"
            : refusal.plain,
        );
      }
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_INTERVAL));
  }
}
