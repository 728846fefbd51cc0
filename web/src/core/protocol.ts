// The page's requests to the core, and their replies. `src/embedding/page/requests.rs` answers them.

import type { Gesture, PaneEffect, PaneState, Snapshot } from "./pane-protocol";

export type Bytes = Uint8Array<ArrayBuffer>;
/** Six hexadecimal digits, or null for none. */
export type Color = string | null;

export interface Look {
  text: string;
  note: string | null;
  symbol: string | null;
  fill: Color;
  color: string;
  outline: Color;
  /** Top, right, bottom, left. */
  edges: Color[];
  bold: boolean;
  font: string | null;
  /** The text's height in percent of the cell's. */
  size: number;
}

export interface LabelLook {
  fill: Color;
  color: Color;
}

/** What a board has if its rows are offset by half a cell. */
export interface Offset {
  /** For each row, how many half cells it is moved to the right. */
  shifts: number[];
  row_labels: LabelLook;
  column_labels: LabelLook;
}

export interface Board {
  columns: string[];
  rows: string[];
  /** Row by row, each as an index into `looks`. */
  cells: number[];
  /** Lines of cells along each edge, such as a nonogram's. */
  clues: Record<"above" | "below" | "left" | "right", number[][]>;
  looks: Look[];
  cell_size: number;
  crossings: boolean;
  offset: Offset | null;
  lines: Color;
  frame: Color;
  page_fill: Color;
  page_color: Color;
}

export interface Setting {
  name: string;
  /** A button has none. */
  label: string | null;
  caption: string;
  choices: { value: string; caption: string }[];
}

export interface Control extends Setting {
  place: "header" | "grid" | "notice";
  is_idle: boolean;
}

export interface Place {
  row: number;
  col: number;
}

export interface View {
  language: string;
  is_dark: boolean;
  board: Board;
  captions: string[];
  focus: Place;
  title: string;
  clock: string | null;
  status: string;
  facts: string;
  notice: string;
  is_refusal: boolean;
  help: string;
  controls: Control[];
  takes_values: boolean;
  digits: string[];
  game_keys: string[];
  /** In milliseconds. */
  long_press: number;
}

export type MouseButton = "left" | "middle" | "right";

export type GameEvent =
  | { event: "press"; button: MouseButton; at: string; count: number }
  | { event: "release"; button: MouseButton; at: string | null }
  | { event: "click"; gesture: Gesture; at: string }
  | { event: "key"; key: string; at?: string }
  | { event: "typed"; at: string; text: string }
  | { event: "move"; text: string }
  | { event: "command"; name: string }
  | { event: "choose"; name: string; value: string }
  | { event: "wake" | "close" };

export interface ScriptError {
  message: string;
  line: number | null;
}

export interface GameState extends PaneState {
  key: string;
  game: string;
  turn: number;
  /** Tells the workbook that the game came in from any other. */
  workbook: string | null;
  is_busy: boolean;
  is_unsaved: boolean;
  script_error: ScriptError | null;
}

export type Effect =
  | { effect: "show"; view: View }
  | { effect: "keys"; keys: string[] }
  | { effect: "problem"; text: string | null }
  | { effect: "wake"; after: number }
  | { effect: "search"; ended_by: string[] }
  | ({ effect: "state" } & GameState)
  | PaneEffect;

export type Question =
  | { about: "scripts"; files: Record<string, string>; is_optional: boolean }
  | { about: "marks"; cells: string[]; problem: string | null };

export type Answer = "accept_scripts" | "decline_scripts" | "play_marks" | "discard_marks";

export interface Played {
  effects?: Effect[];
}

/** The reply to a request that opens a game. With a question, it has not opened yet. */
export interface Opened extends Played {
  question?: Question;
}

export interface Card {
  game: string;
  title: string;
  about: string;
  loads: boolean;
  is_own: boolean;
  record_options: { name: string; help: string }[];
}

export interface StartPage {
  cards: Card[];
  games: { key: string; title: string; progress: string; changed: string | null; file: string | null }[];
  looks: Setting[];
}

export interface Wording {
  language: string;
  phrases: Record<string, string>;
  is_dark: boolean;
  largest_file: number;
  largest_backup: number;
}

export interface Records {
  columns: string[];
  rows: string[][];
  note: string;
}

export interface Script {
  text: string;
  is_draft: boolean;
  built_in: string | null;
}

export interface Findings {
  lines: string[];
  script_error?: ScriptError;
}

interface ScriptText {
  game: string;
  text: string;
}

/** For each request: its fields, and those of its reply. */
export interface Requests {
  phrases: [{ language?: string }, Wording];
  start_page: [object, StartPage];
  sample: [{ game: string }, { board: Board }];
  choose_look: [{ name: string; value: string }, object];
  records: [object, Records];
  statistics: [object, object];
  forget: [{ key: string }, object];
  export: [object, object];
  import: [object, { added: number }];

  start: [{ game: string }, Opened];
  resume: [{ key: string }, Opened];
  open_workbook: [{ name: string }, Opened];
  open_link: [{ link: string }, Opened];
  open_record: [{ game: string; option: string; pick: number | null }, Opened];
  answer: [{ answer: Answer }, Opened];

  event: [{ event: GameEvent }, Played];
  search: [object, object];
  found: [object, Played];
  files_changed: [{ names: string[] }, Played];
  leave: [object, object];
  workbook: [object, Played & { name: string }];
  link: [{ from_start: boolean }, Played & { link: string }];

  reopen: [{ at_once: boolean }, Played];
  snapshot: [{ snapshot: Snapshot }, Opened];
  redraw: [object, Played];

  script: [{ game: string }, Script];
  keep_draft: [ScriptText, object];
  edit_script: [ScriptText, Played & { script_error?: ScriptError }];
  remove_script: [{ game: string }, object];
  add_script: [{ name: string; text: string | null }, Opened];
  check: [ScriptText, Findings];
  simulate: [ScriptText, Findings];
}

export type Op = keyof Requests;
export type Reply<Name extends Op> = Requests[Name][1] & { bytes: Bytes };

export interface ToWorker {
  request: { op: Op };
  bytes: Bytes | undefined;
  now: number;
  /** A search goes on for as long as this blob's address is valid. */
  stopUrl: string | undefined;
}

/** Replies come in the order of the requests. */
export type FromWorker =
  | { kind: "reply"; fields: { error?: { message: string } }; bytes: Bytes }
  | { kind: "storage"; problem: string | null }
  | { kind: "files_changed"; names: string[] }
  | { kind: "print"; line: string }
  | { kind: "crash"; cause: string };

/** A worker of this name reads the stored files, and stores nothing. */
export const READ_ONLY_WORKER = "read-only";
