// What only the task pane exchanges with the core. `src/embedding/page/pane` is the other side.

/** A worker of this name plays its games on the sheets of the open workbook. */
export const PANE_WORKER = "pane";

export type Gesture = "click" | "double_click" | "right_click" | "middle_click";

export interface SheetTexts {
  name: string;
  /** From A1 on. */
  cells: string[][];
  formulas: string[];
}

/** The rest of the workbook, as `docs/serve.md` describes it. */
export interface Survey {
  syntax: "excel";
  board_sheet: string;
  sheets: { name: string; formulas: { text: string }[] }[];
  names: { name: string; text: string; sheet?: string }[];
  objects: string[];
  rules: string[];
  hidden_rows: string[];
  hidden_columns: string[];
}

export interface Snapshot {
  save: string[];
  boards: SheetTexts[];
  data: SheetTexts | null;
  /** The names of the protected sheets. The empty name stands for the hidden sheet, or the whole workbook. */
  protected: string[];
  free_name: string;
  survey?: Survey;
  is_passive: boolean;
}

export interface Border {
  color: string;
  weight: "thin" | "medium" | "thick";
}

export interface Format {
  areas: string[];
  fill: string | null;
  color: string;
  font: string;
  size: number;
  bold: boolean;
  align: "center" | "left" | "paragraph" | "top_paragraph";
  borders: [top: Border | null, right: Border | null, bottom: Border | null, left: Border | null];
}

export interface Block {
  area: string;
  rows: (string | number)[][];
}

export interface Recolouring {
  areas: string[];
  from: string | null;
  to: string | null;
  color: string;
}

/** The changes to one sheet, as `docs/serve.md` describes them. */
export interface Patch {
  unmerge: string[];
  texts: Block[];
  page?: Recolouring;
  formats: Format[];
  merge: string[];
  heights: { area: string; pixels: number }[];
  widths: { area: string; pixels: number }[];
  names: { name: string; area: string }[];
  lists?: { clear: string[]; add: { at: string; choices: string[] }[] };
  print_area?: { from: string | null; to: string };
  headings?: boolean;
  scroll_to?: string;
}

export interface Paint {
  effect: "paint";
  sheet: string;
  /** If present, the sheet is to be added first. */
  new_sheet?: true;
  patch: Patch;
  gridlines: boolean | null;
  /** All the lines of the hidden sheet. */
  save: string[];
  bring_to_front: boolean;
}

/** These come only in the reply to a snapshot. */
export type SheetChange = Paint | { effect: "add_data_sheet"; name: string } | { effect: "paint_data"; patch: Patch };

export type PaneEffect =
  | SheetChange
  | { effect: "look"; with_survey: boolean }
  | { effect: "notice"; phrase: string }
  | { effect: "go_to"; screen: "start" | "records" | "editor" }
  | { effect: "no_game" };

export interface PaneState {
  board_sheet?: string | null;
  /** Whether the board's own labels name its cells, and not the sheet's addresses. */
  has_labels?: boolean;
  /** The gestures that the game uses and Excel does not report. */
  other_clicks?: { gesture: Gesture; label: string }[];
}
