// The WebSocket: sending lines, finding out whether it lives, and opening it again.

/** @import { Closing, Message, Refusal } from "./types.js" */

/** Milliseconds for an answer, so that a dead socket is found within 3 seconds. */
const PATIENCE = 2500;
/** A new socket gets longer, or a slow network would never get one. */
const FIRST_PATIENCE = 10_000;
const CHECK_INTERVAL = 15_000;
const LONGEST_PAUSE = 8000;

/** What a line's promise fails with when its socket has gone. */
export class CutOff extends Error {}

/**
 * @typedef {object} Listener
 * @property {() => Promise<void>} opened Gets the player back to where they were.
 * @property {(message: Message) => void} received
 * @property {(why: Closing | null) => void} lost
 */

/**
 * Starts something that sends lines, and lets it end where the socket is lost.
 * @param {Promise<unknown>} task
 */
export function untilCutOff(task) {
  task.catch((/** @type {unknown} */ error) => {
    if (!(error instanceof CutOff)) throw error;
  });
}

export class Socket {
  /** The player is back where they were, so what they press can be sent. */
  isReady = false;
  #listener;
  /** @type {WebSocket | null} */
  #socket = null;
  /** @type {{ resolve: (refusal: Refusal | null) => void, reject: (error: CutOff) => void }[]} */
  #unanswered = [];
  /** @type {Closing | null} */
  #closing = null;
  #plainRefusal = "";
  #failures = 0;
  /** Runs until an answer is overdue, or until the next try. */
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    // A phone drops its sockets when it leaves the browser, and often says nothing.
    const wake = () => {
      this.#wake();
    };
    document.addEventListener("visibilitychange", wake);
    addEventListener("online", wake);
    addEventListener("pageshow", ({ persisted }) => {
      if (persisted) wake();
    });
    setInterval(() => {
      this.#check();
    }, CHECK_INTERVAL);
  }

  open() {
    this.#drop();
    this.#closing = null;
    const page = new URL(".", location.href).href;
    const socket = new WebSocket(
      `${page.replace("http", "ws")}ws?page=${encodeURIComponent(page)}`,
    );
    socket.onopen = () => {
      untilCutOff(this.#listener.opened());
    };
    socket.onmessage = ({ data }) => {
      this.#receive(JSON.parse(data));
    };
    socket.onclose = () => {
      this.#lose();
    };
    this.#socket = socket;
    this.#expectAnswer();
  }

  markReady() {
    this.isReady = true;
    this.#failures = 0;
  }

  /**
   * Sends a line, and gives its refusal if there is one.
   * @param {string} line
   * @returns {Promise<Refusal | null>}
   */
  ask(line) {
    return new Promise((resolve, reject) => {
      if (this.#socket?.readyState !== WebSocket.OPEN) throw new CutOff();
      this.#socket.send(line);
      if (this.#unanswered.push({ resolve, reject }) === 1) this.#expectAnswer();
    });
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "refusal") this.#plainRefusal = message.text;
    if (message.type === "closing") this.#closing = message;
    // Someone who is turned away at the door gets only this.
    if (message.type === "bye") this.#closing ??= { text: message.text, will_return: false };
    if (message.type === "ok") this.#unanswered.shift()?.resolve(null);
    if (message.type === "error")
      this.#unanswered.shift()?.resolve({ ...message, plain: this.#plainRefusal || message.text });
    clearTimeout(this.#timer);
    if (this.#unanswered.length > 0) this.#expectAnswer();
    if (message.type === "bye") this.#lose();
    else this.#listener.received(message);
  }

  #expectAnswer() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(
      () => {
        this.#lose();
      },
      this.isReady ? PATIENCE : FIRST_PATIENCE,
    );
  }

  /** A script cannot see pings, but an empty line gets its `ok`. */
  #check() {
    if (this.isReady && this.#unanswered.length === 0) untilCutOff(this.ask(""));
  }

  #wake() {
    if (document.hidden) return;
    if (this.isReady) this.#check();
    else if (this.#closing?.will_return !== false && this.#failures > 0) this.open();
  }

  #lose() {
    this.#drop();
    this.#listener.lost(this.#closing);
    if (this.#closing?.will_return === false) return;
    // The jitter keeps a whole class from coming back at one moment.
    const pause = Math.min(250 * 2 ** this.#failures++, LONGEST_PAUSE) * (0.5 + Math.random());
    this.#timer = setTimeout(() => {
      this.open();
    }, pause);
  }

  #drop() {
    clearTimeout(this.#timer);
    if (this.#socket) {
      this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
      this.#socket.close();
    }
    this.#socket = null;
    this.isReady = false;
    for (const { reject } of this.#unanswered.splice(0)) reject(new CutOff());
  }
}
