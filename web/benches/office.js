// Counts the task pane's round trips and their sizes, against the stand-in for Office.js. It fails if one is over its limit.
// node web/benches/office.js [NATIVE_PROGRAM]

import assert from "node:assert/strict";
import { join } from "node:path";

import { ExcelUser, useStandIn } from "../tests/office/excel-user.js";
import { readBook } from "../tests/office/files.js";
import { browser, cleanUp, folder, native, site } from "./support.js";

const LARGEST_PAYLOAD = 5_000_000;
const CASES = [
  { game: "blue-blocks", options: ["level=9"], player: "best", clicks: 8 },
  { game: "minesweeper", options: ["preset=expert"], player: "best", clicks: 8 },
  { game: "othello", options: ["opponent=human"], player: "random", clicks: 8 },
  { game: "color-junction", options: [], player: "greedy", clicks: 8 },
  { game: "gomoku", options: ["opponent=human"], player: "random", clicks: 8 },
  { game: "minesweeper", options: ["rows=100", "cols=100", "mines=800", "first_click=opening"], cell: "AX50" },
  { game: "color-junction", options: ["rows=100", "cols=100"], player: "random", clicks: 1 },
];

async function measure({ game, options, player, clicks, cell }) {
  native("new", game, "--seed", "1", "-o", "game.xlsx", "--force", ...options.flatMap((option) => ["--set", option]));
  const book = await readBook(join(folder, "game.xlsx"));
  const moves = cell ? [cell] : native("auto", "game.xlsx", "--player", player, "--moves", String(clicks)).moves;

  // Without the board's sheet, the pane has to draw all of it.
  book.sheets = book.sheets.map((sheet) => (sheet.name === "Board" ? { ...sheet, name: "Empty", cells: {} } : sheet));
  const context = await browser.newContext({ locale: "en-GB" });
  context.setDefaultTimeout(120_000);
  await useStandIn(context, { book });
  const page = await context.newPage();
  await page.goto(`${site.url}office.html`);
  const excel = new ExcelUser(page);
  await excel.reaches(0);
  const drawing = await excel.get("syncs");

  const perClick = [];
  for (const [turn, move] of moves.entries()) {
    const [at, action] = move.split(":").reverse();
    if (game === "minesweeper") {
      await page.getByRole("button", { name: action === "flag" ? "Flag" : "Click", exact: true }).click();
    }
    await page.waitForTimeout(move === moves[turn - 1] ? 450 : 0);
    perClick.push(await excel.syncsOf(() => excel.do("click", at), turn + 1));
  }
  await context.close();

  const largest = (syncs, field) => Math.max(...syncs.map((sync) => sync[field]));
  return {
    game: [game, ...options].join(" "),
    "syncs per click": Math.max(...perClick.map((syncs) => syncs.length)),
    "click: request": largest(perClick.flat(), "request"),
    "click: reply": largest(perClick.flat(), "reply"),
    "whole board: request": largest(drawing, "request"),
  };
}

try {
  const rows = [];
  for (const wanted of CASES) {
    rows.push(await measure(wanted));
  }
  console.table(rows);
  for (const { game, "syncs per click": syncs, ...bytes } of rows) {
    assert.ok(syncs <= 2 && Object.values(bytes).every((size) => size < LARGEST_PAYLOAD), game);
  }
} finally {
  await cleanUp();
}
