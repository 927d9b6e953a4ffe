// One WebSocket: sending it lines, matching them with their replies, and noticing its death.

/** @import { Closing, Message, Reply } from "./types.js" */

/** Milliseconds to wait for a reply, on top of twice the slowest recent round trip. */
const PATIENCE = {
  /** Nothing is lost by giving up on an empty line, and a dead socket should be found soon. */
  probe: 2500,
  line: 5000,
  /** The handshake takes several round trips, of which nothing may be known yet. */
  opening: 12_000,
};

/** The latest, in milliseconds. They outlast a socket, since the network is likely the same. */
const roundTrips = [0];

/** What a line's promise fails with when its socket has gone. */
export class CutOff extends Error {}

/**
 * @typedef {object} Listener
 * @property {() => void} opened
 * @property {(message: Message) => void} received
 * @property {(closing: Closing | null) => void} lost
 */

export class Socket {
  #socket;
  #listener;
  /** @type {{ line: string, sentAt: number, resolve: (reply: Reply) => void, reject: (error: CutOff) => void }[]} */
  #unanswered = [];
  /** The page's own words for the reply that comes next. */
  #words = "";
  #timer = 0;

  /** @param {Listener} listener */
  constructor(listener) {
    const page = new URL(".", location.href).href;
    this.#listener = listener;
    this.#socket = new WebSocket(
      `${page.replace("http", "ws")}ws?page=${encodeURIComponent(page)}`,
    );
    const start = performance.now();
    this.#socket.onopen = () => {
      noteRoundTrip(start);
      listener.opened();
    };
    this.#socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    this.#socket.onclose = () => listener.lost(null);
    this.#wait(PATIENCE.opening);
  }

  /**
   * @param {string} line
   * @returns {Promise<Reply>}
   */
  ask(line) {
    return new Promise((resolve, reject) => {
      if (this.#socket.readyState !== WebSocket.OPEN) throw new CutOff();
      this.#socket.send(line);
      const waiting = this.#unanswered.push({ line, sentAt: performance.now(), resolve, reject });
      if (waiting === 1) this.#waitForReply();
    });
  }

  close() {
    clearTimeout(this.#timer);
    this.#socket.onopen = this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    for (const { reject } of this.#unanswered.splice(0)) reject(new CutOff());
  }

  /** @param {Message} message */
  #receive(message) {
    if (message.type === "answer" || message.type === "refusal") this.#words = message.text;
    if (message.type === "ok" || message.type === "error") {
      const asked = this.#unanswered.shift();
      const refusal = message.type === "error" ? message : null;
      if (asked) noteRoundTrip(asked.sentAt);
      asked?.resolve({ error: refusal?.code, text: this.#words || (refusal?.text ?? "") });
      this.#words = "";
    }
    this.#waitForReply();
    if (message.type === "closing") {
      this.#listener.lost(message);
    } else if (message.type === "bye") {
      // Only someone who is turned away at the door gets this with no `closing` before it.
      const then = message.code === "banned" ? "give_up" : "ask";
      this.#listener.lost({ text: message.text, then });
    } else {
      this.#listener.received(message);
    }
  }

  #waitForReply() {
    const [oldest] = this.#unanswered;
    if (oldest) this.#wait(oldest.line ? PATIENCE.line : PATIENCE.probe);
    else clearTimeout(this.#timer);
  }

  /** @param {number} patience */
  #wait(patience) {
    clearTimeout(this.#timer);
    const time = patience + 2 * Math.max(...roundTrips);
    this.#timer = setTimeout(() => this.#listener.lost(null), time);
  }
}

/** @param {number} start */
function noteRoundTrip(start) {
  // A tab that was frozen meanwhile has measured its own sleep.
  roundTrips.unshift(Math.min(performance.now() - start, 10_000));
  roundTrips.splice(4);
}
