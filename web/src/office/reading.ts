// Reads the game's sheets. They are found by what they hold, since the player may rename and reorder them.

import type { SheetTexts, Snapshot } from "../core/pane-protocol";
import { areasIn, cellName, runsIn } from "./addresses";
import { cellsIn, isReplyTooLarge, readInBands, tryToLoad } from "./bands";
import { codeOf, freeSheetName, isCellBeingEdited } from "./excel";

/** The part of a sheet that the core takes. */
export const READ_ROWS = 2000;
export const READ_COLUMNS = 800;

/** The workbook as it was a moment ago: what the core is told, and what a paint needs to know besides. */
export interface Book {
  snapshot: Snapshot;
  sheetNames: string[];
  /** Undefined while a chart sheet is in front. */
  activeSheet: string | undefined;
  saveSheet: string | undefined;
  rangeNames: string[];
  /** By the name of a board's sheet. */
  printAreas: Map<string, string>;
}

/** The ids of the sheets. */
interface Places {
  all: string;
  save: string | undefined;
  data: string | undefined;
  boards: string[];
}

interface Wanted {
  withActiveSheet: boolean;
}

export class Reader {
  private places: Places = { all: "", save: undefined, data: undefined, boards: [] };
  private names = new Map<string, string>();
  /** The game's sheets have proved too large for one reply. */
  private readsInBands = false;

  /** The name of the sheet with this id, if it had a board when it was last read. */
  boardName(id: string): string | undefined {
    return this.places.boards.includes(id) ? this.names.get(id) : undefined;
  }

  /** Whether a change to this sheet may concern a game. */
  concerns(id: string): boolean {
    const { save, data, boards } = this.places;
    return [save, data, ...boards].includes(id) || !this.names.has(id);
  }

  /** It takes one `sync`, unless sheets have come or gone, or the game's sheets are very large. */
  async read(): Promise<Book> {
    try {
      return await this.readSheets({ withActiveSheet: true });
    } catch (error) {
      if (codeOf(error) === undefined || isCellBeingEdited(error)) {
        throw error;
      }
      // While a chart sheet is in front, Excel fails any batch that asks for the active sheet (office-js issue 2444).
      return this.readSheets({ withActiveSheet: false });
    }
  }

  private async readSheets(wanted: Wanted): Promise<Book> {
    try {
      const book = await Excel.run((context) => this.readPlaces(context, wanted)).catch(ignoreMissingSheet);
      return book ?? (await Excel.run((context) => this.searchAndRead(context, wanted)));
    } catch (error) {
      if (!isReplyTooLarge(error) || this.readsInBands) {
        throw error;
      }
      this.readsInBands = true;
      return this.readSheets(wanted);
    }
  }

  private async readPlaces(context: Excel.RequestContext, wanted: Wanted): Promise<Book | undefined> {
    const { all, save, boards } = this.places;
    if (!save || boards.length === 0) {
      return undefined;
    }
    const book = await this.readBook(context, wanted);
    return [...this.names.keys()].join() === all ? book : undefined;
  }

  private async searchAndRead(context: Excel.RequestContext, wanted: Wanted): Promise<Book> {
    const sheets = context.workbook.worksheets.load("items/id");
    await context.sync();
    const corners = sheets.items.map((sheet) => ({ id: sheet.id, cell: sheet.getRange("A1").load("values") }));
    await context.sync();
    const beginningWith = (text: string) => corners.find(({ cell }) => String(cell.values[0]?.[0]).startsWith(text));
    const save = beginningWith("cellplay-save ")?.id;
    const data = beginningWith("§data ")?.id;

    const boards = [];
    for (const sheet of sheets.items.filter(({ id }) => save && id !== save && id !== data)) {
      const { cells } = await readTextsInBands(sheet, "");
      const guides = cells.flat().filter((text) => /^§(board|row|col|history) /.test(text));
      if (guides.length > 0 && !guides.some((guide) => guide.startsWith("§history "))) {
        boards.push(sheet.id);
      }
    }
    this.places = { all: sheets.items.map(({ id }) => id).join(), save, data, boards };
    return this.readBook(context, wanted);
  }

  private async readBook(context: Excel.RequestContext, { withActiveSheet }: Wanted): Promise<Book> {
    const { workbook } = context;
    const { save, data } = this.places;
    workbook.load("readOnly");
    const sheets = workbook.worksheets.load("items/id,items/name,items/protection/protected");
    const active = withActiveSheet ? sheets.getActiveWorksheet().load("name") : undefined;
    const rangeNames = workbook.names.load("items/name");
    const lines = save ? sheets.getItem(save).getRange("A:A").getUsedRangeOrNullObject(true).load("values") : undefined;
    const dataReading = data ? new TextsReading(sheets.getItem(data), this.readsInBands) : undefined;
    const boardReadings = this.places.boards.map((id) => ({
      id,
      texts: new TextsReading(sheets.getItem(id), this.readsInBands),
      printArea: sheets.getItem(id).pageLayout.getPrintAreaOrNullObject().load("address"),
    }));
    await context.sync();

    this.names = new Map(sheets.items.map(({ id, name }) => [id, name]));
    const nameOf = (id = "") => this.names.get(id) ?? "";
    const sheetNames = [...this.names.values()];
    const locked = sheets.items.filter((sheet) => sheet.protection.protected);
    const snapshot: Snapshot = {
      save: !lines || lines.isNullObject ? [] : lines.values.map((row) => String(row[0])),
      boards: [],
      data: (await dataReading?.finish(nameOf(data))) ?? null,
      protected: workbook.readOnly ? [""] : locked.map(({ id, name }) => (id === save ? "" : name)),
      free_name: freeSheetName("Board", sheetNames),
      is_passive: false,
    };
    const printAreas = new Map<string, string>();
    for (const { id, texts, printArea } of boardReadings) {
      snapshot.boards.push(await texts.finish(nameOf(id)));
      if (!printArea.isNullObject) {
        printAreas.set(nameOf(id), areasIn(printArea.address).join());
      }
    }
    return {
      snapshot,
      sheetNames,
      activeSheet: active?.name,
      saveSheet: save && nameOf(save),
      rangeNames: rangeNames.items.map(({ name }) => name),
      printAreas,
    };
  }
}

function ignoreMissingSheet(error: unknown): undefined {
  if (codeOf(error) !== "ItemNotFound") {
    throw error;
  }
}

/** The texts of one sheet. They come with the next `sync`, unless they are to be read in bands. */
class TextsReading {
  private readonly whole: Excel.Range | undefined;

  constructor(
    private readonly sheet: Excel.Worksheet,
    readsInBands: boolean,
  ) {
    if (!readsInBands) {
      this.whole = partToRead(sheet).getUsedRangeOrNullObject(true).load("rowIndex,columnIndex,values,formulas");
    }
  }

  async finish(name: string): Promise<SheetTexts> {
    if (!this.whole) {
      return readTextsInBands(this.sheet, name);
    }
    const texts: SheetTexts = { name, cells: [], formulas: [] };
    if (!this.whole.isNullObject) {
      addBand(texts, this.whole);
    }
    return texts;
  }
}

function partToRead(sheet: Excel.Worksheet): Excel.Range {
  return sheet.getRangeByIndexes(0, 0, READ_ROWS, READ_COLUMNS);
}

async function readTextsInBands(sheet: Excel.Worksheet, name: string): Promise<SheetTexts> {
  const texts: SheetTexts = { name, cells: [], formulas: [] };
  await readInBands(sheet, partToRead(sheet), async (band) => {
    const isLoaded = await tryToLoad(band, cellsIn(band), "values,formulas");
    if (isLoaded) {
      addBand(texts, band);
    }
    return isLoaded;
  });
  return texts;
}

/** Bands must come from top to bottom, and within a row from left to right. */
function addBand(texts: SheetTexts, { rowIndex, columnIndex, values, formulas }: Excel.Range): void {
  while (texts.cells.length < rowIndex) {
    texts.cells.push([]);
  }
  values.forEach((line: unknown[], offset) => {
    const row = rowIndex + offset;
    const before = Array.from({ length: columnIndex }, (_, column) => texts.cells[row]?.[column] ?? "");
    const cells = [...before, ...line.map(textOf)];
    texts.cells[row] = cells.slice(0, cells.findLastIndex((text) => text !== "") + 1);
    // A text that begins with an equals sign is its own formula.
    const isFormula = (formulas[offset] ?? []).map((it, index) => String(it).startsWith("=") && it !== line[index]);
    for (const { first, last } of runsIn(isFormula)) {
      texts.formulas.push(`${cellName(row, columnIndex + first)}:${cellName(row, columnIndex + last)}`);
    }
  });
}

function textOf(value: unknown): string {
  return typeof value === "boolean" ? String(value).toUpperCase() : String(value);
}
