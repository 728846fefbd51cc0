// Gives cells their formats, with one call for many areas.

import type { Format, Recolouring } from "../core/pane-protocol";
import { cellName, hasSeveralColumns, hasSeveralRows, runsIn } from "./addresses";
import { findAreaSeparator } from "./excel";

/** Excel refuses an address of more than about 8,192 characters. This many areas fit, even with a sheet's name on each. */
const AREAS_IN_A_CALL = 150;
const WEIGHTS = { thin: "Thin", medium: "Medium", thick: "Thick" } as const;
/** In the order of a format's borders. */
const EDGES = ["EdgeTop", "EdgeRight", "EdgeBottom", "EdgeLeft"] as const;
/** Excel reports a cell without a fill as white. */
const NO_FILL = "FFFFFF";

let areaSeparator: string | undefined;

/** Asks Excel, the first time, how it wants several areas written. This must come before any paint. */
export async function prepareFormats(sheet: string): Promise<void> {
  areaSeparator ??= await findAreaSeparator(sheet);
}

function* formatsOf(sheet: Excel.Worksheet, areas: string[]): Generator<Excel.RangeFormat> {
  for (let first = 0; first < areas.length; first += AREAS_IN_A_CALL) {
    yield sheet.getRanges(areas.slice(first, first + AREAS_IN_A_CALL).join(areaSeparator)).format;
  }
}

/** One side of every cell in some areas. What is set on several areas is set on each, so each has its own edges. */
function* bordersOf(sheet: Excel.Worksheet, areas: string[], side: number): Generator<Excel.RangeBorder> {
  for (const format of formatsOf(sheet, areas)) {
    yield format.borders.getItem(EDGES[side] ?? "EdgeTop");
  }
  const isHorizontal = side % 2 === 0;
  for (const format of formatsOf(sheet, areas.filter(isHorizontal ? hasSeveralRows : hasSeveralColumns))) {
    yield format.borders.getItem(isHorizontal ? "InsideHorizontal" : "InsideVertical");
  }
}

function setColors(target: Excel.RangeFormat, fill: string | null, color: string): void {
  if (fill === null) {
    target.fill.clear();
  } else {
    target.fill.color = `#${fill}`;
  }
  target.font.color = `#${color}`;
}

/** Sets all but the borders. */
export function applyFormats(sheet: Excel.Worksheet, formats: Format[]): void {
  for (const format of formats) {
    for (const target of formatsOf(sheet, format.areas)) {
      setColors(target, format.fill, format.color);
      target.font.name = format.font;
      target.font.size = format.size;
      target.font.bold = format.bold;
      target.horizontalAlignment = format.align === "center" ? "Center" : "Left";
      target.verticalAlignment = format.align === "top_paragraph" ? "Top" : "Center";
      target.wrapText = format.align.endsWith("paragraph");
    }
  }
}

export function drawBorders(sheet: Excel.Worksheet, formats: Format[]): void {
  // Two neighbours share the line between them, so the stronger line is drawn later.
  for (const weight of [undefined, "thin", "medium", "thick"] as const) {
    for (const format of formats) {
      drawBordersOfWeight(sheet, format, weight);
    }
  }
}

/** Draws the borders that have this weight. With no weight, it removes those that the format lacks. */
function drawBordersOfWeight(sheet: Excel.Worksheet, format: Format, weight: keyof typeof WEIGHTS | undefined): void {
  format.borders.forEach((border, side) => {
    if (border?.weight !== weight) {
      return;
    }
    for (const line of bordersOf(sheet, format.areas, side)) {
      line.style = border ? "Continuous" : "None";
      if (border) {
        line.weight = WEIGHTS[border.weight];
        line.color = `#${border.color}`;
      }
    }
  });
}

/** Recolours only the empty cells that have the old page's fill. It takes a `sync` to find them. */
export async function recolourPage(sheet: Excel.Worksheet, page: Recolouring): Promise<void> {
  const parts = page.areas.map((area) => {
    const range = sheet.getRange(area).load("rowIndex,columnIndex,formulas");
    return { range, cells: range.getCellProperties({ format: { fill: { color: true } } }) };
  });
  await sheet.context.sync();

  const hasOldFill = (cell: Excel.CellProperties) =>
    (cell.format?.fill?.color || `#${NO_FILL}`).toUpperCase() === `#${page.from ?? NO_FILL}`;
  const bare: string[] = [];
  for (const { range, cells } of parts) {
    cells.value.forEach((line, offset) => {
      const row = range.rowIndex + offset;
      const isBare = line.map((cell, index) => hasOldFill(cell) && range.formulas[offset]?.[index] === "");
      for (const { first, last } of runsIn(isBare)) {
        bare.push(`${cellName(row, range.columnIndex + first)}:${cellName(row, range.columnIndex + last)}`);
      }
    });
  }
  for (const target of formatsOf(sheet, bare)) {
    setColors(target, page.to, page.color);
  }
}
