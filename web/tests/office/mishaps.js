import assert from "node:assert/strict";
import { test } from "node:test";

import { emptyBook, emptySheet, keyOf, overlap, parseArea, span } from "./stand-in/book.js";
import { assertMoves, newGame, openPane, sheetOf } from "./support.js";

async function playGomoku(t, setup = {}, name = "Book1.xlsx") {
  const book = { ...(await newGame("gomoku", "opponent=human", "size=9")), name };
  const opened = await openPane(t, { book, ...setup });
  await opened.excel.reaches(0);
  return opened;
}

async function play(excel, at, turn) {
  await excel.do("click", at);
  await excel.reaches(turn);
}

test("a protected sheet and a cell in edit mode hold the game up, and lose no move", async (t) => {
  const { pane, excel } = await playGomoku(t);
  const protect = (is) => pane.page.evaluate((is) => (window.excel.sheet("Board").isProtected = is), is);
  await protect(true);
  await excel.do("click", "I9");
  await pane.sees("read-only or protected");
  await protect(false);
  await play(excel, "A1", 1);

  // The editing begins before the sheet is read, and then between the reading and the paint.
  for (const [index, state] of [{ isEditing: true }, { editsAfterSync: true }].entries()) {
    await excel.set(state);
    await excel.do("click", `B${index + 1}`);
    await pane.sees("A cell is being edited");
    await excel.set({ isEditing: false });
    await excel.reaches(index + 2);
  }

  await excel.set({ editsAfterSync: true });
  await excel.do("click", "C1");
  await pane.sees("A cell is being edited");
  await excel.do("type", "C2", "x");
  await pane.sees("that move was not played");
  await excel.reaches(4);

  // A click that only ends the typing of a mark plays nothing, even if the mark's event never comes.
  await excel.set({ missed: ["change"] });
  await excel.do("type", "D1", "x");
  await play(excel, "D5", 5);
  await assertMoves(excel, ["A1", "B1", "B2", "C2", "D1"]);
});

test("a batch that fails anywhere leaves a game that goes on", async (t) => {
  const { pane, excel } = await playGomoku(t);
  await excel.set({ failures: [2] });
  await play(excel, "A1", 1);
  await pane.sees("Excel refused a request");
  assert.equal(await excel.text("A1"), "●");

  // The second try fails too, after the save has been written.
  for (const [index, writes] of [1, 2, 6].entries()) {
    await excel.set({ failures: [writes, writes] });
    await play(excel, `B${index + 1}`, index + 2);
    await pane.sees("it was drawn afresh");
    assert.equal(await excel.text(`B${index + 1}`), "●");
  }

  await excel.set({ failures: [1, 1, 1, 1] });
  await excel.do("click", "C1");
  await pane.page.waitForFunction(() => window.excel.failures.length === 0);
  await excel.reaches(5);
  await excel.do("click", "D1");
  await pane.sees("it was drawn afresh");
  await excel.reaches(5);
  await play(excel, "E1", 6);
  await assertMoves(excel, ["A1", "B1", "B2", "B3", "C1", "E1"]);
  assert.equal((await excel.get("book")).names.board.split("!")[1], "$A$1:$I$9");
});

test("the game goes on from Excel's undo and a co-author's move, also if their events are missed", async (t) => {
  const { pane, excel } = await playGomoku(t);
  await excel.set({ undoList: [] });
  await play(excel, "A1", 1);
  await excel.do("type", "A2", "x");
  await excel.reaches(2);
  await excel.do("undo");
  await pane.sees("has changed the game");
  await excel.reaches(1);
  await excel.do("undo");
  await assertMoves(excel, ["A1"]);

  const other = await openPane(t, { book: await excel.get("book") });
  await other.excel.reaches(1);
  await play(other.excel, "B1", 2);
  const theirs = await other.excel.get("book");
  await excel.do("replaceBook", theirs, "Remote");
  await excel.reaches(2);
  assert.deepEqual(await excel.get("book"), theirs);

  await play(excel, "C1", 3);
  await other.excel.set({ missed: ["change"], book: await excel.get("book") });
  await play(other.excel, "D1", 4);
  await assertMoves(other.excel, ["A1", "B1", "C1", "D1"]);
});

test("a board whose sheet was deleted is drawn again on request", async (t) => {
  const { pane, excel } = await playGomoku(t);
  await play(excel, "A1", 1);
  const book = await excel.get("book");
  await excel.set({ book: { ...emptyBook(), sheets: [...emptyBook().sheets, sheetOf(book, "cellplay")] } });
  await excel.do("emit", "deletion", { worksheetId: sheetOf(book).id });
  await pane.button("Draw the board afresh").click();
  await pane.page.waitForFunction(() => window.excel.sheet("Board"));
  await excel.reaches(1);
  await play(excel, "B2", 2);
  await assertMoves(excel, ["A1", "B2"]);
});

test("the oldest Excel that will do plays, also on a sheet that is too large for one reply", async (t) => {
  const { pane, excel } = await playGomoku(t, { version: 10 });
  await play(excel, "A1", 1);
  await pane.page.evaluate((key) => (window.excel.sheet("Board").cells[key] = { value: "far" }), keyOf("ZZ1400"));
  await play(excel, "A2", 2);
  assert.equal(await excel.text("A2"), "●");

  const older = await openPane(t, { book: emptyBook(), version: 9 });
  await older.pane.sees("This Excel lacks ExcelApi 1.10");
  assert.deepEqual(await older.excel.get("syncs"), []);
});

test("a game starts and goes on while a chart sheet is in front", async (t) => {
  const { pane, excel } = await openPane(t, { book: emptyBook(), activeSheet: "Chart1" });
  await pane.page.locator('.card[name="gomoku"]').click();
  await excel.reaches(0);
  assert.equal(await excel.get("activeSheet"), "Board");
  await play(excel, "A1", 1);
  await excel.set({ activeSheet: "Chart1" });
  await pane.button("Undo").click();
  await assertMoves(excel, []);
  assert.equal(await excel.get("activeSheet"), "Board");
});

test("the drawing keeps clear of what is read by sheets that are too large for one reply", async (t) => {
  const filler = { value: 0, formula: `=LEN("${"x".repeat(8000)}")` };
  const sheetWith = (name, keys, [lastKey, formula], isProtected) => {
    const cells = Object.fromEntries(keys.map((key) => [key, filler]));
    return { ...emptySheet(name), cells: { ...cells, [lastKey]: { value: 0, formula } }, isProtected };
  };
  const column = span(0, 699).map((row) => `${row},0`);
  const row = span(0, 699).map((column) => `0,${column}`);
  const cases = [
    sheetWith("Tall", column, ["700,0", "=Board!C27"], false),
    sheetWith("Scattered", column, ["1048575,16383", "=Board!C27"], false),
    sheetWith("Protected", row, ["1048575,16383", "=Board!C27"], true),
  ];
  const game = await newGame("minesweeper");
  const { pane, excel } = await openPane(t, { book: game });
  for (const sheet of cases) {
    await excel.reaches(0);
    await excel.do("replaceBook", { ...game, sheets: [...game.sheets, sheet] }, "Remote");
    await excel.reaches(0);
    await pane.page.locator('select[name="rows"]').selectOption("30");
    const board = () => pane.page.evaluate(() => window.excel.book.names.board.split("!")[1]);
    await pane.page.waitForFunction((before) => window.excel.book.names.board !== before, game.names.board);
    const area = parseArea(await board());
    assert.equal(area.bottom - area.top + 1, 30);
    assert.ok(!overlap(area, parseArea("C27")), sheet.name);
  }
});

test("where macros can run, the pane leaves the clicks and marks to them until it is told otherwise", async (t) => {
  const { pane, excel } = await playGomoku(t, { platform: "PC" }, "game.xlsm");
  const before = await excel.get("book");
  await excel.do("click", "A1");
  await excel.do("type", "A2", "x");
  await excel.reaches(0);
  assert.deepEqual(sheetOf(await excel.get("book"), "cellplay"), sheetOf(before, "cellplay"));
  await excel.do("type", "A2", "");
  await pane.page.getByRole("checkbox").uncheck();
  await play(excel, "A3", 1);
  await excel.do("replaceBook", before, "Local");
  await excel.reaches(0);
  assert.ok(await pane.page.getByRole("checkbox").isChecked());
});

test("an Excel that separates areas with semicolons is painted too", async (t) => {
  const { excel } = await playGomoku(t, { listSeparator: ";" });
  await play(excel, "A1", 1);
  await play(excel, "C3", 2);
  await assertMoves(excel, ["A1", "C3"]);
});
