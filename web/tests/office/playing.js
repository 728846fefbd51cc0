import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { manifestFor } from "../../tools/manifest.js";
import { folder, native } from "../page/support.js";
import { emptyBook, emptySheet, keyOf, overlap, parseArea } from "./stand-in/book.js";
import { assertMoves, bookIn, nativeOn, newGame, openPane, sheetOf } from "./support.js";

const GAMES = {
  "blue-blocks": { options: ["level=3", "last_level=3"], player: "best" },
  minesweeper: { options: [], player: "best" },
  othello: { options: ["opponent=human"], player: "random" },
  "color-junction": { options: [], player: "greedy" },
  gomoku: { options: ["opponent=human", "size=9"], player: "random" },
};

/** Leaves out the texts that are meant to differ between the pane's sheet and a file. */
function comparedText({ value = "", vertical }) {
  // The help's last paragraph says how to move: in the pane by clicks, and in a file by marks.
  if (vertical === "Top") {
    return value.split("\n\n").slice(0, -1).join("\n\n") || "the help";
  }
  // Only a game that is played by clicks is timed.
  if (/Time: \d/.test(value)) {
    return "";
  }
  // The stamp has the game's id, and counts how often the game was written.
  return String(value).startsWith("§board ") ? "the stamp" : value;
}

/** All that a sheet shows: values, formats, borders, merges, sizes and drop-down lists. */
function looksOf(sheet) {
  const parts = (cell) => {
    const { fill, color, font, size, bold, horizontal, vertical, wraps } = cell;
    const text = comparedText(cell);
    return text === "" && !fill ? undefined : [text, fill, color, font, size, bold, horizontal, vertical, wraps].join();
  };
  const listed = (table, describe) => {
    const entries = Object.entries(table).map(([key, entry]) => [key, entry && describe(entry, Number(key))]);
    return Object.fromEntries(entries.filter(([, entry]) => entry));
  };
  const sizes = (table, hidden, plain) => listed(table, (size, line) => !hidden[line] && size !== plain && size);
  // The help's last row is as high as its text needs.
  const help = sheet.merges.find((area) => sheet.cells[keyOf(area)]?.vertical === "Top");
  const heights = { ...sheet.heights, [parseArea(help).bottom]: undefined };
  return {
    cells: listed(sheet.cells, parts),
    borders: listed(sheet.borders, ({ weight, color }) => weight + color),
    merges: sheet.merges.toSorted(),
    heights: sizes(heights, sheet.hiddenRows, 15),
    widths: sizes(sheet.widths, sheet.hiddenColumns, 48),
    hiddenRows: listed(sheet.hiddenRows, Boolean),
    hiddenColumns: listed(sheet.hiddenColumns, Boolean),
    lists: sheet.lists,
  };
}

/** Compares the whole of two sheets: the board, the panel and the guides. */
function assertSameBoard(book, expected) {
  const areaIn = ({ names }) => parseArea(names.board.split("!")[1]);
  assert.deepEqual(areaIn(book), areaIn(expected));
  const looks = looksOf(sheetOf(book));
  assert.ok(Object.keys(looks.cells).length >= 9 && looks.merges.length >= 9);
  assert.deepEqual(looks, looksOf(sheetOf(expected)));
}

for (const [game, { options, player }] of Object.entries(GAMES)) {
  test(`a whole game of ${game} in the pane leaves the sheet that the native program writes`, async (t) => {
    const { pane, excel } = await openPane(t, { book: await newGame(game, ...options) });
    await excel.reaches(0);
    const expected = native("auto", "pane.xlsx", "--player", player);
    assert.notEqual(expected.status, "playing");
    const moves = expected.moves.filter((move) => move !== "pass");
    let lastCell;
    for (const [turn, move] of moves.entries()) {
      const [at, action] = move.split(":").reverse();
      if (game === "minesweeper") {
        await pane.button(action === "flag" ? "Flag" : "Click").dispatchEvent("click");
      }
      // Two quick clicks on one cell would be a double-click.
      await pane.page.waitForTimeout(at === lastCell ? 450 : 0);
      await excel.do("click", at);
      lastCell = at;
      // Most clicks come while the last is still being painted.
      if (turn % 8 === 0) {
        await excel.reaches(turn + 1);
      }
    }
    await excel.reaches(moves.length);
    // A game that `auto` has played counts as one with help, so the native program plays the same moves by name.
    // Like the pane, it has no earlier record to beat.
    rmSync(join(folder, "home", "records.jsonl"), { force: true });
    await newGame(game, ...options);
    native("move", "pane.xlsx", ...moves);
    assertSameBoard(await excel.get("book"), await bookIn("pane.xlsx"));
    const saved = await nativeOn(excel, "show");
    assert.deepEqual([saved.board, saved.status, saved.moves], [expected.board, expected.status, expected.moves]);
    assert.equal((await nativeOn(excel, "undo")).status, "playing");
  });
}

test("offset rows are drawn without headings, and take clicks in either half of a cell", async (t) => {
  const { pane, excel } = await openPane(t, { book: emptyBook() });
  await pane.page.locator('.card[name="hex"]').click();
  await excel.reaches(0);
  const book = await excel.get("book");
  native("new", "hex", "-o", "offset.xlsx");
  assert.deepEqual(sheetOf(book).merges.toSorted(), sheetOf(await bookIn("offset.xlsx")).merges.toSorted());
  assert.equal(sheetOf(book).hasHeadings, false);
  await excel.do("click", "D3");
  await excel.do("click", "H4");
  await assertMoves(excel, ["A1", "B2"]);
});

test("a game starts beside the player's sheets, and plays by clicks, marks and the pane", async (t) => {
  const own = { ...emptySheet("Board"), cells: { "0,0": { value: "mine" } } };
  const { pane, excel } = await openPane(t, { book: { ...emptyBook(), sheets: [own] } });
  await pane.page.locator('.card[name="gomoku"]').click();
  await excel.reaches(0);
  const book = await excel.get("book");
  assert.deepEqual(book.sheets[0], own);
  assert.equal(await excel.get("activeSheet"), "Board 2");
  assert.equal(sheetOf(book, "cellplay").visibility, "VeryHidden");
  native("new", "gomoku", "-o", "pane.xlsx", "--force");
  assertSameBoard({ ...book, sheets: [{ ...book.sheets[1], name: "Board" }] }, await bookIn("pane.xlsx"));

  assert.equal((await excel.syncsOf(() => excel.do("click", "H8", "Board 2"), 1)).length, 2);
  assert.deepEqual(await excel.syncsOf(() => excel.do("select", "H9", "Board 2"), 1), []);
  assert.deepEqual(await excel.syncsOf(() => excel.do("click", "H9", "Board"), 1), []);
  await excel.do("type", "A1", "x", "Board 2");
  await excel.reaches(2);
  await excel.set({ missed: ["click"] });
  await excel.do("click", "B2", "Board 2");
  await pane.button("Play B2").click();
  await assertMoves(excel, ["H8", "A1", "B2"]);
  await pane.button("Undo").click();
  await excel.reaches(2);
  assert.deepEqual((await nativeOn(excel, "move", "C3")).moves, ["H8", "A1", "C3"]);

  await pane.button("All games").click();
  await pane.page.locator('.card[name="minesweeper"]').click();
  await pane.sees("The old game is kept");
  await excel.reaches(0);
  await pane.button("All games").click();
  await pane.page.getByRole("link", { name: "Gomoku" }).click();
  await assertMoves(excel, ["H8", "A1"]);
  assert.equal((await excel.get("book")).sheets.length, 3);
});

test("the computer replies, and a double-click plays once", async (t) => {
  const { excel } = await openPane(t, { book: await newGame("othello", "opponent=computer", "strength=1") });
  await excel.reaches(0);
  const expected = native("auto", "pane.xlsx", "--player", "random", "--moves", "1").moves[0];
  const syncs = await excel.syncsOf(() => Promise.all([excel.do("click", expected), excel.do("click", expected)]), 1);
  assert.ok(syncs.length <= 5, `${syncs.length} syncs`);
  assert.equal((await nativeOn(excel, "show")).moves.length, 2);
});

test("the editor changes the sheet, whose texts stay texts, and another pane asks before it runs the script", async (t) => {
  const { pane, excel } = await openPane(t, { book: emptyBook() });
  await pane.page.locator('.card[name="gomoku"]').click();
  await excel.reaches(0);
  await pane.button("Edit rules").click();
  await pane.typeScript(`local game = { api = 1, extends = "gomoku", text = { en = { title = "=1+1" } },
styles = { empty = { text = "3/4" } } }
function game.apply(state, rules, cell) return base.apply(state, rules, cell) end return game`);
  await pane.page.getByRole("heading", { name: "=1+1" }).waitFor();
  await excel.reaches(0);
  await excel.do("click", "H8");
  await excel.reaches(1);
  const book = await excel.get("book");
  const cells = Object.values(sheetOf(book).cells);
  assert.ok(cells.some(({ value }) => value === "=1+1") && !cells.some(({ formula }) => formula));
  assert.equal(await excel.text("A1"), "3/4");

  const friend = await openPane(t, { book });
  await friend.pane.button("Accept and play").click();
  await friend.excel.reaches(1);
  await pane.button("Remove").click();
  await pane.page.getByRole("dialog").getByRole("button", { name: "Remove" }).click();
  await pane.sees("Choose a game");
});

test("the player's cells stay theirs as the board grows and changes its theme, and the data sheet follows", async (t) => {
  const book = await newGame("minesweeper");
  const sums = { ...emptySheet("Sums"), cells: { "0,0": { value: 0, formula: "=SUM(Board!C27:C28)" } } };
  const { pane, excel } = await openPane(t, { book: { ...book, sheets: [...book.sheets, sums] } });
  await excel.reaches(0);
  await excel.do("type", "AF25", "a note of mine");
  await pane.page.locator('select[name="rows"]').selectOption("30");
  await pane.page.waitForFunction(() => /\$(\d+):.*\$(\d+)/.exec(window.excel.book.names.board)[2] >= 30);
  await pane.page.locator('select[name="theme"]').selectOption("dark");
  await pane.page.locator("html.dark").waitFor();
  await pane.button("Data sheet").click();
  await pane.page.waitForFunction(() => window.excel.book.names.cellplay_turn);
  await excel.reaches(0);
  const after = await excel.get("book");
  const board = after.names.board.split("!")[1].replaceAll("$", "");
  assert.ok(!overlap(parseArea(board), parseArea("C27:C28")), board);
  assert.deepEqual(sheetOf(after).cells[keyOf("AF25")], { value: "a note of mine" });

  await excel.do("click", board.split(":")[0]);
  await excel.reaches(1);
  const [, dataSheet, at] = after.names.cellplay_turn.replaceAll("$", "").match(/'(.*)'!(\w+)/);
  assert.equal(await excel.text(at, dataSheet), 1);
});

test("the manifest has the site's address, and refuses one that Excel cannot load", () => {
  const addresses = manifestFor("https://example.org/a&b").match(/(?<=DefaultValue=")https:[^"]*/g);
  assert.ok(addresses.includes("https://example.org/a&#38;b/office.html"));
  assert.ok(addresses.every((address) => address.startsWith("https://example.org/a&#38;b/")));
  for (const address of ["http://example.org/", "example.org", "https://example.org/?page=1"]) {
    assert.throws(() => manifestFor(address), /HTTPS address/);
  }
});

test("Snake runs on the sheet, is steered by clicks, and is paused from the pane", async (t) => {
  const { pane, excel } = await openPane(t, { book: await newGame("snake", "size=8", "edges=wrap", "speed=4") });
  await excel.reaches(0);
  await excel.do("click", "D9");
  await pane.sees("straight on ×");
  await excel.do("click", "I2");
  await pane.page.locator('[data-turn="4"]').waitFor();
  await pane.button("Pause").click();
  await pane.sees("Paused");
  await excel.reaches(4);
  const { moves } = await nativeOn(excel, "show");
  assert.deepEqual(
    moves.map((move) => move.split(":")[0]),
    ["down", "tick", "right", "tick"],
  );
});
