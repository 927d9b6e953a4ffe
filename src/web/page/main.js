// The page draws the server's latest view, and sends the lines that its choices come with. It has no
// rule of the game. This file joins the parts.

/** @import { Choice, Closing, Message, Refusal, View } from "./types.js" */

import { drawGame, listenToBoard, setClock } from "./board.js";
import { find, guard, isNew, write } from "./dom.js";
import { drawDoor, listenToDoor, room as invitedTo, setDoor } from "./door.js";
import { drawInvitation } from "./invitation.js";
import { showKey } from "./key.js";
import { isSameName, linkInUrl, urlOf } from "./links.js";
import { device, saveTab, tab } from "./memory.js";
import { drawOffer, listenToOffer } from "./offer.js";
import { project } from "./projector.js";
import { identify, keepKey, ownKey, remember } from "./session.js";
import { CutOff, Socket, untilCutOff } from "./socket.js";
import { drawCupHeading, drawStandings } from "./standings.js";
import { addToLog, drawTalk, forget, listenToTalk } from "./talk.js";

const { body } = document;
const problem = find("problem", HTMLElement);
const bannerButton = find("banner-button", HTMLElement);
/** @type {Socket} */
const socket = new Socket({ opened, received, lost });
const firstLink = linkInUrl();
const cup = firstLink?.kind === "cup" ? firstLink.name : null;

/** The view that is shown. @type {View | null} */
let view = null;
/** The last one that came, which is a new guest's until the player is back. @type {View | null} */
let newest = null;
/** Which of the view's offers is open. */
let page = "now";
/** The link in the URL has yet to be followed. */
let hasNewLink = true;
/** A press is on its way, so a second would be a double tap. */
let isSending = false;
/** A command that was typed is on its way, so its answer goes in the log. */
let isAsking = false;

async function opened() {
  await socket.ask("screen on");
  if (cup) {
    becomeReady();
    return project(socket, cup, () => newest);
  }
  const { isRegistered, room } = tab;
  const arrival = await identify(socket);
  const isOnElsewhere = arrival === "elsewhere";
  let trouble = "";
  if (arrival !== "resumed") {
    // The server no longer has the player, so only the URL says where she was.
    const found = await latestView();
    if (isRegistered && found.standing !== "registered" && !isOnElsewhere)
      trouble = "You were logged out. To log in again, press the name at the top.";
    if (view?.game?.is_own && !found.game) trouble = "That game is gone.";
    else if (room && !found.spot) trouble = (await socket.ask(`join ${room}`))?.plain ?? trouble;
    // A closed tab's place in a room keeps this device's name, so that room is offered.
    const { name, seats } = device();
    const left = seats?.find(({ leftBy }) => leftBy && leftBy === name && name !== found.name);
    if (left && !linkInUrl()) saveTab({}, urlOf({ kind: "join", name: left.room }));
    view = null;
    hasNewLink = true;
  }
  show(await latestView());
  becomeReady();
  write(problem, trouble);
  if (isOnElsewhere) {
    setBanner("You are logged in somewhere else.", () => {
      setBanner("");
      void send([`login ${ownKey()}`]);
    });
  }
  if (hasNewLink) followLink();
  else draw();
}

/** A view comes after its line's `ok`, so this waits for the answer to one more, empty line. */
async function latestView() {
  await socket.ask("");
  if (!newest) throw new CutOff();
  return newest;
}

function becomeReady() {
  socket.markReady();
  setLink("up");
  setBanner("");
}

/** @param {"up" | "down"} state */
function setLink(state) {
  body.dataset.link = state;
  for (const id of ["board", "choices", "door"]) find(id, HTMLElement).inert = state === "down";
}

/** @param {Closing | null} why */
function lost(why) {
  setLink("down");
  if (why?.will_return === false) {
    setBanner(why.text, () => {
      setBanner("Connecting…");
      socket.open();
    });
  } else {
    setBanner(`${why?.text ?? "Cut off."} Trying again…`);
  }
}

/**
 * @param {string} text
 * @param {() => void} [goOn]
 */
function setBanner(text, goOn) {
  find("banner", HTMLElement).className = text ? "" : "empty";
  write(find("banner-text", HTMLElement), text);
  bannerButton.hidden = !goOn;
  bannerButton.onclick = goOn ?? null;
}

/** @param {Message} message */
function received(message) {
  if (message.type === "view") newest = message;
  if (message.type === "edition") reloadIfStale(message.edition);
  else if (message.type === "standings") drawStandings(message);
  else if (cup) return;
  else if (message.type === "view" && socket.isReady) show(message);
  else if (message.type === "key") showKey(message);
  else if (message.type === "chat")
    addToLog({ kind: "other", from: message.from, text: message.text });
  else if (message.type === "answer" && isAsking) addToLog({ kind: "answer", text: message.text });
  else if (message.type === "news") addToLog({ kind: "news", text: message.text });
}

/**
 * A page that was open across an upgrade may not understand the new server.
 * @param {string} edition
 */
function reloadIfStale(edition) {
  if (edition === find("edition", HTMLMetaElement).content || edition === tab.reloadedFor) return;
  saveTab({ reloadedFor: edition });
  location.reload();
}

/** @param {View} latest */
function show(latest) {
  if (view?.standing === "registered" && latest.standing === "guest")
    forget("own", "other", "news", "answer");
  if (socket.isReady && latest.block_choice && !view?.block_choice) forget("news", "answer");
  if (latest.scene !== view?.scene) {
    forget("refusal");
    page = "now";
    write(problem, "");
  }
  if (invitedTo && latest.spot && isSameName(latest.spot.name, invitedTo)) setDoor(null);
  view = latest;
  setClock(latest.game);
  remember(latest);
  if (!hasNewLink) draw();
}

function draw() {
  if (!view) return;
  const offer = view.offers[page] ?? view.offers.now;
  const { game, invitation, has_standings } =
    offer.keeps_picture && !invitedTo
      ? view
      : { game: null, invitation: null, has_standings: false };
  const picture = has_standings
    ? "standings"
    : game
      ? "game"
      : invitation?.qr_code
        ? "invitation"
        : "menu";
  body.dataset.picture = picture;
  body.classList.toggle("invited", Boolean(invitedTo));
  body.dataset.page = offer === view.offers.now ? "now" : page;
  find("offer", HTMLElement).hidden = Boolean(invitedTo);
  drawGame(game, page === "review");
  drawInvitation(invitation);
  drawOffer(offer, page);
  drawDoor(view);
  drawTalk(Boolean(view.block_choice));
  drawButton("me", view.name_choice);
  drawButton("block", game && view.block_choice);
  saveTab({}, urlOf(invitedTo ? { kind: "join", name: invitedTo } : view.spot));

  if (isNew(body, [view.scene, page, invitedTo])) {
    guard(body);
    // The focus must not be lost with the button that had it, nor land on another.
    if (
      !document.activeElement?.matches("input, .square, dialog *") ||
      !isInSight(document.activeElement)
    ) {
      find(invitedTo ? "door-heading" : "heading", HTMLElement).focus();
    }
  }
}

/** @param {Element} element */
function isInSight(element) {
  return element.getClientRects().length > 0;
}

/**
 * @param {string} id
 * @param {Choice | null} choice
 */
function drawButton(id, choice) {
  const button = find(id, HTMLElement);
  button.hidden = !choice;
  write(button, choice?.label ?? "");
  button.onclick = () => {
    if (choice) void pick(choice);
  };
}

function followLink() {
  const link = linkInUrl();
  if ((link?.kind === "cup" ? link.name : null) !== cup) location.reload();
  hasNewLink = !socket.isReady;
  if (hasNewLink || cup) return;
  const isThere = link && link.kind === view?.spot?.kind && isSameName(view.spot.name, link.name);
  setDoor(link?.kind === "join" && !isThere ? link.name : null);
  if (link?.kind === "watch" && !isThere) void send([`watch ${link.name}`]);
  draw();
}

/**
 * Sends lines until one is refused, and says why beside the buttons.
 * @param {string[]} lines
 * @returns {Promise<Refusal | null | undefined>} Undefined if they could not be sent.
 */
async function send(lines) {
  if (isSending || !socket.isReady) return undefined;
  isSending = true;
  try {
    for (const line of lines) {
      const refusal = await socket.ask(line);
      write(problem, refusal?.plain ?? "");
      if (refusal) return refusal;
    }
    return null;
  } catch (error) {
    if (error instanceof CutOff) return undefined;
    throw error;
  } finally {
    isSending = false;
  }
}

/**
 * @param {Choice} choice
 * @returns {Promise<boolean>} Whether it was done.
 */
async function pick({ lines, opens }) {
  if ((await send(lines)) !== null) return false;
  if (opens) {
    page = opens;
    write(problem, "");
    setDoor(null);
    draw();
  }
  return true;
}

/**
 * @param {string} text Chat, or a command after a slash.
 * @returns {Promise<boolean>} Whether it was accepted.
 */
async function say(text) {
  if (!socket.isReady) return false;
  forget("refusal");
  const isCommand = text.startsWith("/");
  isAsking = isCommand;
  const refusal = await socket.ask(isCommand ? text : `say ${text}`).finally(() => {
    isAsking = false;
  });
  if (refusal) addToLog({ kind: "refusal", text: isCommand ? refusal.text : refusal.plain });
  else if (!isCommand) addToLog({ kind: "own", from: view?.name ?? "", text });
  return !refusal;
}

listenToBoard((line) => void pick({ label: line, lines: [line], opens: "now" }));
listenToOffer(
  (choice) => void pick(choice),
  (choice, key, stays) => {
    untilCutOff(
      pick(choice).then((isIn) => {
        if (isIn) keepKey(key, stays);
      }),
    );
  },
);
listenToDoor(send);
listenToTalk(say);
find("door-back", HTMLElement).addEventListener(
  "click",
  () => void pick({ label: "Menu", lines: [], opens: "now" }),
);
addEventListener("hashchange", followLink);
if (cup) {
  body.dataset.picture = "projector";
  drawCupHeading(cup, "");
}
socket.open();
