// Takes a page through every state that it can show.

import {
  accept,
  invite,
  isUp,
  linkTo,
  open,
  play,
  press,
  say,
  sees,
  serve,
  textPlayer,
} from "./support.js";

export const SIZES = [
  // Small phones, then the same with a keyboard up, then a phone and a laptop at 200% zoom.
  [320, 454],
  [568, 320],
  [320, 256],
  [360, 300],
  [568, 260],
  [195, 422],
  [683, 384],
  [390, 844],
  [1366, 768],
  [1920, 1080],
].map(([width, height]) => ({ width, height }));
const LONGEST_NAME = "W".repeat(16);

/** Calls `look(name, page)` in each state. `context` is the device. */
export async function tour(t, context, look) {
  const server = await serve(t, "--wait", "1h");
  const link = await linkTo(t, server);
  const page = await open(t, link.url, context);
  const at = async (name, text, where = page) => {
    await sees(where, text);
    await look(name, where);
  };

  await at("menu", "Play a friend");
  await press(page, "Play the computer");
  await at("levels", "Hard");
  await press(page, "Back");
  await page.locator("#me").click();
  await page.getByRole("textbox", { name: "name" }).fill("ada");
  await at("name", "Your name?");
  await press(page, "Log in with a key");
  await at("login", "Log in with your key");
  await page.goBack();
  await page.getByRole("textbox", { name: "name" }).fill("ada");
  await press(page, "OK");
  await press(page, "Top players");
  await at("top", "Nobody is rated");
  await press(page, "Back");
  await say(page, "/help");
  await at("help", "/name NAME");
  await press(page, "Play a stranger");
  await at("waiting", "If nobody comes");
  await press(page, "Play the computer now");
  await press(page, "Hint");
  await at("hint", "Hint: play");
  await press(page, "Leave");
  await at("leave", "Are you sure?");
  await press(page, "Leave the game");
  await server.admin("announce", "The server closes at five. Please finish your games by then.");
  await at("banners", "Operator:");
  await page.getByRole("button", { name: "Put away" }).first().click();
  await press(page, "Stop looking");
  const invitation = await invite(page);
  await at("invitation", "Copy link");

  const friend = await open(t, invitation, context);
  await at("invited", "You are invited", friend);
  await accept(friend, LONGEST_NAME);
  await at("own-turn", "Your move");
  await play(page, 5);
  await at("others-turn", "to move");
  await play(friend, 2);
  await play(page, 1);
  for (const words of ["hello", "Shall we play best of five, and whoever loses buys the coffee?"]) {
    await say(friend, words);
    await say(page, `${words.slice(0, 12)} ${"long".repeat(20)}`);
  }
  await at("chat", "coffee");

  const watcher = await open(t, invitation.replace("#join", "#watch"), context);
  await at("watching", LONGEST_NAME, watcher);
  await watcher.close();

  link.cut();
  await at("cut-off", "Trying again");
  link.mend();
  await Promise.all([page, friend].map(isUp));
  await play(friend, 3);
  await play(page, 9);
  await at("win", "Rematch");
  await press(page, "Review");
  await press(page, "Later move");
  await at("review", "better");
  await press(page, "Done");
  await press(page, "Rematch");
  await press(friend, "Accept rematch");
  for (const [turn, square] of [5, 1, 9, 3, 2, 8, 4, 6, 7].entries()) {
    await play(turn % 2 ? page : friend, square);
  }
  await at("draw", "Rematch");
  await friend.close();
  await say(page, "/register");
  await at("key", "Copy key");
  await press(page, "Stay logged in on this device");
  await press(page, "ada");
  await press(page, "Log out");
  await at("log-out", "Show my key");
  await server.admin("kick", "ada");
  await at("kicked", "operator closed");

  const host = textPlayer(t, server, "host cup");
  await host.hears("Hosting cup");
  const entrants = Array.from({ length: 33 }, (_, n) =>
    textPlayer(t, server, "format json", `name ${n ? `entrant${n}` : "M".repeat(16)}`, "enter cup"),
  );
  const projector = await open(t, `${server.url}#cup=cup`, context);
  await at("entrants", "33 entered", projector);
  host.send("start");
  await host.hears("cup begins");
  entrants.slice(20).forEach((entrant) => entrant.send("resign"));
  await at("projector", "games decided", projector);
  const viewer = await open(t, `${server.url}#watch=cup`, context);
  await at("standings", "games decided", viewer);
  await server.stop("SIGKILL");
  await at("projector-cut-off", "Cut off", projector);
}
