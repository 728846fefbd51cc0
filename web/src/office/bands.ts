// Reads a part of a sheet that may be too large for one reply. Excel on the web refuses a reply of more than 5 MB.

import { codeOf } from "./excel";

/** A band of this many ordinary cells fits into one reply. */
export const CELLS_IN_A_BAND = 50_000;

export function isReplyTooLarge(error: unknown): boolean {
  return codeOf(error) === "ResponsePayloadSizeLimitExceeded" || codeOf(error) === "RangeExceedsLimit";
}

export function cellsIn(band: Excel.Range): number {
  return band.rowCount * band.columnCount;
}

/** Loads properties of this many cells. Returns false if they are too many, or too long for one reply. */
export async function tryToLoad(cells: Excel.Range | Excel.RangeAreas, count: number, paths: string): Promise<boolean> {
  if (count > CELLS_IN_A_BAND) {
    return false;
  }
  cells.load(paths);
  try {
    await cells.context.sync();
    return true;
  } catch (error) {
    if (count > 1 && isReplyTooLarge(error)) {
      return false;
    }
    throw error;
  }
}

/**
 * Hands the used cells of a block to `tryToRead`, with their position and size loaded. If that returns false, it gets each
 * half in the same way. Each half is first cut down to its used cells, so the space before a distant cell costs nothing.
 */
export async function readInBands(
  sheet: Excel.Worksheet,
  block: Excel.Range,
  tryToRead: (band: Excel.Range) => Promise<boolean>,
): Promise<void> {
  const band = block.getUsedRangeOrNullObject(true).load("rowIndex,columnIndex,rowCount,columnCount");
  await sheet.context.sync();
  if (band.isNullObject || (await tryToRead(band))) {
    return;
  }
  for (const half of halvesOf(band)) {
    await readInBands(sheet, sheet.getRangeByIndexes(...half), tryToRead);
  }
}

type Bounds = [top: number, left: number, rows: number, columns: number];

function halvesOf({ rowIndex, columnIndex, rowCount, columnCount }: Excel.Range): Bounds[] {
  if (rowCount > 1) {
    const rows = Math.floor(rowCount / 2);
    return [
      [rowIndex, columnIndex, rows, columnCount],
      [rowIndex + rows, columnIndex, rowCount - rows, columnCount],
    ];
  }
  const columns = Math.floor(columnCount / 2);
  return [
    [rowIndex, columnIndex, 1, columns],
    [rowIndex, columnIndex + columns, 1, columnCount - columns],
  ];
}
