// Carries out the core's changes to the sheets, in one batch.
//
// Excel keeps the first part of a batch that fails. So the save is written first, in a single call, and the board's stamp
// last. A half-painted board then has the wrong stamp, and is never searched for marks.

import type { Block, Paint, Patch, SheetChange } from "../core/pane-protocol";
import { areasIn } from "./addresses";
import { freeSheetName, hasExcelApi } from "./excel";
import { applyFormats, drawBorders, recolourPage } from "./formats";
import type { Book } from "./reading";

const POINTS_PER_PIXEL = 0.75;
const TALLEST_ROW = 409;
const LONGEST_LIST = 255;

export function addsSheets(changes: SheetChange[]): boolean {
  return changes.some((it) => it.effect === "add_data_sheet" || (it.effect === "paint" && it.new_sheet));
}

/** `book` is the workbook that the changes were worked out for. */
export function paint(
  changes: SheetChange[],
  book: Book,
  { asOneUndoStep }: { asOneUndoStep: boolean },
): Promise<void> {
  // Excel's Undo then takes back both sheets together. It refuses such a group if that hides a sheet.
  const options = asOneUndoStep && hasExcelApi("1.20") && !addsSheets(changes) ? { mergeUndoGroup: true } : {};
  return Excel.run(options, async (context) => {
    const batch = new Batch(context.workbook, book);
    changes.forEach((change) => batch.add(change));
    for (const change of changes) {
      if (change.effect === "paint" && change.patch.page) {
        await recolourPage(context.workbook.worksheets.getItem(change.sheet), change.patch.page);
      }
    }
    await context.sync();
  });
}

/** The calls of one batch, with what the workbook will hold after those so far. */
class Batch {
  private lines: string[];
  private saveSheet: string | undefined;
  private dataSheet: string | undefined;
  private readonly sheetNames: string[];
  private readonly rangeNames: Set<string>;

  constructor(
    private readonly workbook: Excel.Workbook,
    private readonly book: Book,
  ) {
    this.lines = book.snapshot.save;
    this.saveSheet = book.saveSheet;
    this.dataSheet = book.snapshot.data?.name;
    this.sheetNames = [...book.sheetNames];
    this.rangeNames = new Set(book.rangeNames.map((name) => name.toLowerCase()));
  }

  add(change: SheetChange): void {
    if (change.effect === "paint") {
      this.paintTurn(change);
    } else if (change.effect === "add_data_sheet") {
      this.dataSheet = this.addSheet(change.name);
    } else if (this.dataSheet !== undefined) {
      this.applyPatch(this.dataSheet, change.patch);
    }
  }

  private sheet(name: string): Excel.Worksheet {
    return this.workbook.worksheets.getItem(name);
  }

  private addSheet(name: string): string {
    const free = freeSheetName(name, this.sheetNames);
    this.sheetNames.push(free);
    this.workbook.worksheets.add(free);
    return free;
  }

  private paintTurn({ sheet: name, new_sheet, patch, gridlines, save, bring_to_front }: Paint): void {
    if (new_sheet) {
      this.addSheet(name);
    }
    this.writeSave(save);
    const sheet = this.sheet(name);
    // A date or a percentage that was typed as a mark has left its number format in the cell.
    for (const { area, rows } of patch.texts.filter(hasNumbers)) {
      sheet.getRange(area).numberFormat = rows.map((row) => row.map(() => "General"));
    }
    this.applyPatch(name, { ...patch, texts: patch.texts.filter((block) => !hasStamp(block)) });
    if (gridlines !== null) {
      sheet.showGridlines = gridlines;
    }
    if (patch.headings !== undefined) {
      sheet.showHeadings = patch.headings;
    }
    writeTexts(sheet, patch.texts.filter(hasStamp));

    if (bring_to_front && name !== this.book.activeSheet) {
      sheet.activate();
    }
    if (bring_to_front && patch.scroll_to) {
      sheet.getRange(patch.scroll_to).select();
    }
    const printArea = this.book.printAreas.get(name);
    if (patch.print_area && (!printArea || printArea === areasIn(patch.print_area.from ?? "").join())) {
      sheet.pageLayout.setPrintArea(patch.print_area.to);
    }
  }

  private writeSave(lines: string[]): void {
    if (this.saveSheet === undefined) {
      this.saveSheet = this.addSheet("cellplay");
      this.sheet(this.saveSheet).visibility = "VeryHidden";
    }
    const padded = Array.from({ length: Math.max(lines.length, this.lines.length) }, (_, row) => lines[row] ?? "");
    const differs = (line: string, row: number) => line !== this.lines[row];
    const first = padded.findIndex(differs);
    if (first >= 0) {
      const changed = padded.slice(first, padded.findLastIndex(differs) + 1);
      const range = this.sheet(this.saveSheet).getRangeByIndexes(first, 0, changed.length, 1);
      range.values = changed.map((line) => [literal(line)]);
    }
    this.lines = lines;
  }

  private applyPatch(name: string, patch: Patch): void {
    const sheet = this.sheet(name);
    patch.unmerge.forEach((area) => sheet.getRange(area).unmerge());
    writeTexts(sheet, patch.texts);
    // Excel is reported to drop the fill of empty cells as it merges them, and on the web to ignore a border between
    // cells that are merged already (office-js issue 6405). So the merges come after the borders and before the fills.
    drawBorders(sheet, patch.formats);
    patch.merge.forEach((area) => sheet.getRange(area).merge(false));
    applyFormats(sheet, patch.formats);
    resize(sheet, patch);
    patch.names.forEach((named) => this.defineName(named.name, name, named.area));
    patch.lists?.clear.forEach((at) => sheet.getRange(at).dataValidation.clear());
    patch.lists?.add.forEach(({ at, choices }) => addList(sheet.getRange(at), choices));
  }

  private defineName(name: string, sheet: string, area: string): void {
    const formula = `='${sheet.replaceAll("'", "''")}'!${area.replace(/[A-Z]+|\d+/g, "$$$&")}`;
    if (this.rangeNames.has(name.toLowerCase())) {
      this.workbook.names.getItem(name).formula = formula;
    } else {
      this.workbook.names.add(name, formula);
      this.rangeNames.add(name.toLowerCase());
    }
  }
}

function hasStamp({ rows }: Block): boolean {
  return rows.flat().some((value) => String(value).startsWith("§board "));
}

function hasNumbers({ rows }: Block): boolean {
  return rows.flat().some((value) => typeof value === "number");
}

/** Excel reads a string as if it were typed. An apostrophe keeps it from becoming a formula, a number or a date. */
function literal(value: string | number): string | number {
  return typeof value === "string" && value !== "" ? `'${value}` : value;
}

function writeTexts(sheet: Excel.Worksheet, blocks: Block[]): void {
  for (const { area, rows } of blocks) {
    sheet.getRange(area).values = rows.map((row) => row.map(literal));
  }
}

function resize(sheet: Excel.Worksheet, { heights, widths }: Patch): void {
  for (const { area, pixels } of heights) {
    const rows = sheet.getRange(area).getEntireRow();
    rows.rowHidden = pixels === 0;
    if (pixels > 0) {
      rows.format.rowHeight = Math.min(pixels * POINTS_PER_PIXEL, TALLEST_ROW);
    }
  }
  for (const { area, pixels } of widths) {
    const columns = sheet.getRange(area).getEntireColumn();
    columns.columnHidden = pixels === 0;
    if (pixels > 0) {
      columns.format.columnWidth = pixels * POINTS_PER_PIXEL;
    }
  }
}

/** A list that Excel would refuse or misread is left out. Its values can still be typed, or chosen in the pane. */
function addList(cell: Excel.Range, choices: string[]): void {
  const source = choices.join();
  const validation = cell.dataValidation;
  validation.clear();
  if (source === "" || source.length > LONGEST_LIST || /^[=+\-@]/.test(source) || choices.join("").includes(",")) {
    return;
  }
  validation.rule = { list: { inCellDropDown: true, source } };
  validation.errorAlert = { showAlert: false, style: "Information", title: "", message: "" };
}
