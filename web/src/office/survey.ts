// Lists what a workbook holds besides values, so that the drawing can keep clear of the player's own work.

import type { Survey } from "../core/pane-protocol";
import { areasIn, cellName, runsIn } from "./addresses";
import { CELLS_IN_A_BAND, cellsIn, readInBands, tryToLoad } from "./bands";
import { READ_COLUMNS, READ_ROWS } from "./reading";

/** `board` names the board's sheet, which need not exist yet. */
export function survey(board: string): Promise<Survey> {
  return Excel.run(async (context) => {
    const sheets = context.workbook.worksheets.load("items/name,items/protection/protected");
    const names = context.workbook.names.load("items/name,items/formula");
    await context.sync();
    const listed: Survey = {
      syntax: "excel",
      board_sheet: board,
      sheets: [],
      names: names.items.map(({ name, formula }) => ({ name, text: String(formula) })),
      objects: [],
      rules: [],
      hidden_rows: [],
      hidden_columns: [],
    };
    for (const sheet of sheets.items) {
      await addFormulas(listed, sheet);
    }
    const boardSheet = sheets.items.find((sheet) => sheet.name === board && !sheet.protection.protected);
    if (boardSheet) {
      await addFurniture(listed, boardSheet);
    }
    return listed;
  });
}

async function addFormulas(listed: Survey, sheet: Excel.Worksheet): Promise<void> {
  const names = sheet.names.load("items/name,items/formula");
  const texts = new Set<string>();
  await readInBands(sheet, sheet.getRange(), async (band) => {
    const ranges = await loadFormulas(band, sheet.protection.protected);
    for (const text of ranges?.flatMap((range) => range.formulas.flat()) ?? []) {
      if (typeof text === "string" && text.startsWith("=")) {
        texts.add(text);
      }
    }
    return ranges !== undefined;
  });
  listed.sheets.push({ name: sheet.name, formulas: [...texts].map((text) => ({ text })) });
  listed.names.push(...names.items.map(({ name, formula }) => ({ name, text: String(formula), sheet: sheet.name })));
}

/** Returns ranges that hold all the formulas of a band, or nothing if those do not fit into one reply. */
async function loadFormulas(band: Excel.Range, isProtected: boolean): Promise<Excel.Range[] | undefined> {
  // Excel does not look for special cells on a protected sheet, so there every cell is read.
  if (isProtected || cellsIn(band) <= CELLS_IN_A_BAND) {
    return (await tryToLoad(band, cellsIn(band), "formulas")) ? [band] : undefined;
  }
  const found = band.getSpecialCellsOrNullObject("Formulas").load("cellCount");
  await band.context.sync();
  if (found.isNullObject) {
    return [];
  }
  return (await tryToLoad(found, found.cellCount, "areas/items/formulas")) ? found.areas.items : undefined;
}

async function addFurniture(listed: Survey, board: Excel.Worksheet): Promise<void> {
  const bounds = "items/top,items/left,items/height,items/width";
  const charts = board.charts.load(bounds);
  const shapes = board.shapes.load(bounds);
  const tables = board.tables.load("items/id");
  const comments = board.comments.load("items/id");
  // A search of the whole sheet for special cells takes Excel very long.
  const rules = (["ConditionalFormats", "DataValidations"] as const).map((kind) =>
    board.getUsedRange(false).getSpecialCellsOrNullObject(kind).load("address"),
  );
  const rows = board
    .getRangeByIndexes(0, 0, READ_ROWS, 1)
    .getRowProperties({ rowHidden: true, format: { rowHeight: true } });
  const columns = board
    .getRangeByIndexes(0, 0, 1, READ_COLUMNS)
    .getColumnProperties({ columnHidden: true, format: { columnWidth: true } });
  await board.context.sync();

  const holders = [...tables.items.map((it) => it.getRange()), ...comments.items.map((it) => it.getLocation())];
  if (holders.length > 0) {
    holders.forEach((range) => range.load("address"));
    await board.context.sync();
  }
  listed.objects = holders.flatMap(({ address }) => areasIn(address));

  const heights = rows.value.map((row) => (row.rowHidden ? 0 : (row.format?.rowHeight ?? 0)));
  const widths = columns.value.map((column) => (column.columnHidden ? 0 : (column.format?.columnWidth ?? 0)));
  const cellAt = (y: number, x: number) => cellName(lineAt(heights, y), lineAt(widths, x));
  for (const { top, left, height, width } of [...charts.items, ...shapes.items]) {
    listed.objects.push(`${cellAt(top, left)}:${cellAt(top + height, left + width)}`);
  }
  listed.rules = rules.flatMap((found) => (found.isNullObject ? [] : areasIn(found.address)));
  const hidden = (sizes: number[]) => runsIn(sizes.map((size) => size === 0));
  listed.hidden_rows = hidden(heights).map(({ first, last }) => `${cellName(first, 0)}:${cellName(last, 0)}`);
  listed.hidden_columns = hidden(widths).map(({ first, last }) => `${cellName(0, first)}:${cellName(0, last)}`);
}

/** The row or column that is this many points from the sheet's edge. */
function lineAt(sizes: number[], points: number): number {
  let end = 0;
  const line = sizes.findIndex((size) => (end += size) > points);
  return line < 0 ? sizes.length : line;
}
