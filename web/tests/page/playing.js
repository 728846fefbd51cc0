import assert from "node:assert/strict";
import { test } from "node:test";
import { inflateRawSync } from "node:zlib";

import { PHONE, Player, native, visit } from "./support.js";

const GAMES = {
  "blue-blocks": { options: ["level=3"], player: "best" },
  minesweeper: { options: [], player: "best" },
  othello: { options: ["opponent=human"], player: "random" },
  "color-junction": { options: [], player: "greedy" },
  gomoku: { options: ["opponent=human", "size=9"], player: "random" },
};

test("a whole game of each of the five ends as it does natively", async (t) => {
  const player = await visit(t);
  for (const [game, { options, player: chooser }] of Object.entries(GAMES)) {
    native("new", game, "--seed", "1", ...options.flatMap((option) => ["--set", option]));
    await player.open(`${game}.xlsx`);
    await player.reaches(0);
    const expected = native("auto", `${game}.xlsx`, "--player", chooser);
    const moves = expected.moves.filter((move) => move !== "pass");
    for (const move of moves) {
      const [at, action] = move.split(":").reverse();
      await player.cell(at).click({ button: action === "flag" ? "right" : "left", force: true });
    }
    await player.reaches(moves.length);
    await player.download("Save workbook", `${game} played.xlsx`);
    const { board, status, moves: played } = native("show", `${game} played.xlsx`);
    assert.deepEqual([board, status, played], [expected.board, expected.status, expected.moves]);
    assert.ok(status !== "playing" || game === "blue-blocks");
    await player.goToStartPage();
  }
  await player.page.getByRole("link", { name: "Records" }).click();
  await player.page.getByRole("cell", { name: "Color Junction" }).waitFor();
  assert.equal(await player.page.locator("tbody tr").count(), 5);
  assert.equal(await player.download("Save the statistics as a workbook", "records.xlsx"), "records.xlsx");
});

test("offset rows are played by mouse and keys, and each cell says which cells it touches", async (t) => {
  const player = await visit(t);
  await player.start("hex");
  const [first, below] = [await player.cell("A1").boundingBox(), await player.cell("A2").boundingBox()];
  assert.equal(below.x - first.x, first.width / 2);
  assert.equal(await player.cell("B2").getAttribute("aria-description"), "Touches B1, C1, A3, B3");
  await player.cell("B2").click();
  await player.reaches(1);
  await player.page.keyboard.press("ArrowDown");
  await player.page.keyboard.press("Enter");
  await player.reaches(2);
  assert.match(await player.label("B3"), /^B3, B/);
});

/** Reads a link as `docs/web.md` and `docs/formats.md` describe it. */
function saveIn(link) {
  const inflate = (base64) => inflateRawSync(Buffer.from(base64, "base64")).toString();
  const [, ...pieces] = inflate(link.split("#play=1.")[1]).split("\n");
  return JSON.parse(inflate(pieces.map((line) => line.split(" ")[2]).join("")))[0];
}

test(
  "a search fetches its weights, loses no move if its tab is closed, and can be stopped",
  { timeout: 120_000 },
  async (t) => {
    // The search lasts for as long as its weights are held back.
    const asked = [];
    const prepare = (context) => context.route("**/*.weights", (route) => asked.push(route));
    const thinks = async ({ page }, count) => {
      while (asked.length < count) {
        await page.waitForTimeout(50);
      }
      await page.getByRole("button", { name: "Stop" }).waitFor();
    };
    const first = await visit(t, { prepare });
    native("new", "othello", "--set", "opponent=computer", "--set", "strength=9", "-o", "strong.xlsx");
    await first.open("strong.xlsx");
    await first.reaches(0);
    assert.equal(asked.length, 0);
    await first.cell("E7").click();
    await thinks(first, 1);
    const address = first.page.url();
    await first.page.close();

    const second = await Player.inProfile(first.page.context(), address);
    await thinks(second, 2);
    assert.match(asked[1].request().url(), /othello.weights$/);
    await second.page.keyboard.press("Escape");
    await asked[1].continue();
    await second.reaches(1);
    const save = saveIn((await second.links()).game);
    assert.equal(save.turns[0].moves.length, 2);
    assert.deepEqual(save.helped, ["computer"]);
  },
);

test("a hint, a review, a theme and a language, with the keyboard alone on the board", async (t) => {
  const player = await visit(t);
  const { keyboard } = player.page;
  await player.start("blue-blocks");
  await player.page.getByLabel("Level").selectOption("3");
  await player.page.locator("[data-at]").nth(8).waitFor();
  await player.page.locator('[data-at][tabindex="0"]').focus();
  await keyboard.press("Home");
  await keyboard.press("ArrowRight");
  const focused = player.page.locator("[data-at]:focus");
  const before = await focused.getAttribute("aria-label");
  await keyboard.press("Enter");
  await player.reaches(1);
  assert.notEqual(await focused.getAttribute("aria-label"), before);
  await player.button("Hint").click();
  await player.sees("This is exact.");
  await player.button("Review").click();
  await player.button("Close review").waitFor();
  await keyboard.press("Escape");
  await player.button("Undo").waitFor();
  await keyboard.press("Control+z");
  await player.reaches(0);
  await player.page.getByLabel("Theme").selectOption("dark");
  await player.page.locator("html.dark").waitFor();
  await player.page.getByLabel("Language").selectOption("ru");
  await player.button("Сохранить книгу").waitFor();
});

test("on a phone a tap opens, a long press flags, and the keypad plays", async (t) => {
  const player = await visit(t, PHONE);
  const { page } = player;
  const fitsTheScreen = async () => assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  await player.start("minesweeper");
  await fitsTheScreen();
  const corner = page.locator("[data-at]").first();
  const covered = await corner.getAttribute("aria-label");
  const { x, y } = await corner.boundingBox();
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: x + 8, y: y + 8 }] });
  await player.reaches(1);
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  assert.notEqual(await corner.getAttribute("aria-label"), covered);
  await page.locator("[data-at]").nth(40).tap();
  await player.reaches(2);

  await player.goToStartPage();
  await fitsTheScreen();
  await player.start("sudoku");
  await fitsTheScreen();
  const at = await page.locator('[data-at][data-text=""]').first().getAttribute("data-at");
  await player.cell(at).tap();
  await player.button("5").tap();
  await player.reaches(1);
  assert.equal(await player.cell(at).getAttribute("data-text"), "5");
});

test("Snake is steered by a tap and by keys, and pauses when its tab is hidden", async (t) => {
  const player = await visit(t, PHONE);
  await player.start("snake");
  const lastColumn = await player.cell("U2").boundingBox();
  assert.ok(lastColumn.x + lastColumn.width <= PHONE.viewport.width);
  await player.page.getByLabel("Edges").selectOption("wrap");
  await player.sees("Paused");
  await player.page.locator('[data-settled="true"]').waitFor();
  await player.cell("K20").tap();
  await player.sees("straight on ×");
  await player.page.keyboard.press("ArrowLeft");
  await player.page.keyboard.press("ArrowUp");
  await player.page.locator('[data-turn="5"], [data-turn="6"]').waitFor();
  await player.page.evaluate(() => {
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await player.sees("Paused");
  await player.page.locator('[data-settled="true"]').waitFor();

  await player.page.reload();
  await player.sees("Paused");
  await player.download("Save workbook", "snake.xlsx");
  const turns = native("show", "snake.xlsx").moves.filter((move) => !move.startsWith("tick"));
  assert.deepEqual(turns, ["down", "left", "up"]);
});

test("the computer practises until it is stopped, and goes on from its built-in training", async (t) => {
  const player = await visit(t);
  await player.start("connect-four");
  await player.button("Practise").click();
  await player.page.locator(".waiting button").click();
  await player.sees(/The computer has played itself \d{6} times/);
});
