// What the server sends the page, which `../json.rs` and `../messages.rs` make, and the page's state.

export interface Choice {
  label: string;
  lines?: string[];
  opens?: string | null;
  look?: "chosen" | "not_chosen" | "minor" | "on_own_turn";
}

export interface Question {
  kind: "room" | "name" | "key";
  command: string;
  opens: string | null;
}

export interface Offer {
  heading?: string;
  detail?: string;
  question?: Question;
  choices: Choice[];
  usual?: number;
}

export interface Position {
  board: string;
  turn?: number;
  mover?: string;
  last?: number;
  seconds_left?: number;
  headline: string;
}

export interface Game extends Position {
  hint?: number;
  winning_lines?: number[][];
  sides: [name: string, about: string][];
  tally?: string;
  review?: { square: number; text: string; better: number[] }[];
}

export interface Invitation {
  link: string;
  line: string;
  qr_code: string[] | null;
  warning: string | null;
}

export interface Link {
  kind: string;
  name: string;
}

export interface Banner {
  text: string;
  choice?: Choice;
  /** What the choice does, for a banner that the page has made itself. */
  act?: () => void;
}

/** What a tab keeps of its last view, to find its way back. */
export interface Whereabouts {
  scene: number;
  name: string | null;
  account: "guest" | "named" | "registered";
  code: string | null;
  permalink?: Link;
  rejoin_line?: string;
  loss?: string;
}

export interface Frame extends Whereabouts {
  caveat?: string;
  invitation?: Invitation;
  game?: Omit<Game, keyof Position>;
  banners: Banner[];
  name_choice?: Choice;
  block_choice?: Choice;
  dialogs: string[];
}

export interface Standings {
  name: string;
  state: string;
  decided: number;
  games: number;
  rows: { rank: number; name: string; record: string; points: number | null; look: string }[];
}

export interface View {
  position?: Position | null;
  offers: Partial<Record<string, [offer: Offer, keepsPicture: boolean]>>;
  frame: Frame;
  standings?: Standings | null;
  /** The position with the rest of its game. */
  game?: Game | null;
  /** When the position came, by `Date.now`. */
  time: number;
}

export interface Closing {
  text: string;
  then: "retry" | "ask" | "give_up";
}

export interface Key {
  name: string;
  key: string;
}

export type Message =
  | ({ type: "view" } & Partial<View>)
  | ({ type: "closing" } & Closing)
  | ({ type: "key" } & Key)
  | { type: "ok" | "new_opponent" | "logged_out" }
  | { type: "error" | "bye"; code?: string; text: string }
  | { type: "news" | "answer" | "refusal"; text: string }
  | { type: "chat"; from: string; text: string }
  | { type: "edition"; edition: string };

/** How a line went. `text` is its answer, or why it was refused. */
export interface Reply {
  /** The refusal's code. */
  error?: string;
  text: string;
}

/** One line of the log. */
export interface Entry {
  kind: "own" | "other" | "news" | "answer" | "refusal";
  from?: string;
  text: string;
  /** For the player's own chat, until the server has confirmed it. */
  delivery?: "sending" | "unsure";
}

/** A dialog that is open, with the answer to the line that opened it. */
export interface OpenDialog {
  dialog: string;
  text: string;
}

export type Connection =
  | {
      state: "connecting" | "resuming" | "waiting";
      failures: number;
      reason: string;
      /** The player has asked to come back, so she may take her account from another connection. */
      isAsked?: boolean;
    }
  | { state: "live" }
  | { state: "stopped"; reason: string; canReturn: boolean };

export type ConnectionEvent =
  | { type: "opened" | "arrived" | "retry" | "woke" | "asked" }
  | { type: "lost"; closing: Closing | null };

/** What outlasts a reload. */
export interface Tab {
  /** The resume code to try next. */
  code: string | null;
  last: Whereabouts | null;
  /** One that has yet to be taken up. A projector's stays. */
  link: Link | null;
  dialogs: OpenDialog[];
  /** Which move of the review is on the board. */
  reviewed: number;
  log: Entry[];
  /** The banners that the player has put away, as JSON. */
  putAway: string[];
  /** The server's edition, if the page was reloaded to get it. */
  reloadedFor: string | null;
}

export interface State extends Tab {
  connection: Connection;
  /** The last one from a live connection. */
  view: View | null;
  /** The label of the choice whose lines are on their way. */
  pressed: string | null;
  /** A move that the server has yet to confirm, and the board that it was made on. */
  move: { square: number; board: string } | null;
  /** Whether the chat box has been asked for, though there is nobody to talk to. */
  isTyping: boolean;
  /** A key that is shown until the player has said what becomes of it. */
  key: Key | null;
  /** One about the key that this device keeps. */
  banner: Banner | null;
  problem: string;
}
