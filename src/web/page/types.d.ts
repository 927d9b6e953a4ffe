// What the server sends the page. `../picture.rs` and `../notes.rs` make these.

export interface Choice {
  label: string;
  lines: string[];
  opens?: string | null;
  is_chosen?: boolean;
}

export interface Offer {
  heading: string;
  question: { label: string; command: string; opens: string | null } | null;
  choices: Choice[];
  usual: number | null;
  keeps_picture: boolean;
}

export interface Square {
  mark: "X" | "O" | null;
  line?: string;
  accent?: "winning" | "last" | "hint";
}

export interface Side {
  mark: "X" | "O";
  name: string;
  is_own: boolean;
  is_mover: boolean;
  is_away: boolean;
  remark: string | null;
}

export interface Game {
  squares: Square[];
  winning_lines: [number, number][];
  sides: Side[];
  headline: { kind: "own_move" | "others_move" | "result"; text: string };
  tally: string | null;
  seconds_left: number | null;
  is_own: boolean;
  review: { square: number; text: string; better: number[] }[];
}

export interface Invitation {
  link: string;
  line: string;
  qr_code: string[] | null;
  warning: string | null;
}

export interface Link {
  kind: "join" | "watch" | "cup";
  name: string;
}

export interface View {
  type: "view";
  scene: number;
  name: string | null;
  standing: "guest" | "named" | "registered";
  code: string | null;
  spot: Link | null;
  has_standings: boolean;
  game: Game | null;
  invitation: Invitation | null;
  name_choice: Choice | null;
  block_choice: Choice | null;
  offers: { now: Offer } & Partial<Record<string, Offer>>;
}

export interface Standings {
  type: "standings";
  name: string;
  over: boolean;
  decided: number;
  games: number;
  rows: {
    rank: number;
    name: string;
    points: number;
    won: number;
    lost: number;
    drawn: number;
    state: string;
  }[];
}

export interface Closing {
  text: string;
  will_return: boolean;
}

export type Message =
  | View
  | Standings
  | ({ type: "closing" } & Closing)
  | { type: "ok" }
  | { type: "error"; code: string; text: string }
  | { type: "news" | "answer" | "refusal" | "bye"; text: string }
  | { type: "chat"; from: string; text: string }
  | { type: "key"; name: string; key: string }
  | { type: "edition"; edition: string };

/** Why a line was refused: in the protocol's words, and in plain ones for someone who typed nothing. */
export interface Refusal {
  code: string;
  text: string;
  plain: string;
}

/** One line of the log. */
export interface Entry {
  kind: "own" | "other" | "news" | "answer" | "refusal";
  from?: string;
  text: string;
}
