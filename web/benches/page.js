// Measures the built site: node web/benches/page.js [NATIVE_PROGRAM]. Both should be optimised builds.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { launchWithProfile } from "../tools/chromium.js";
import { SITE } from "../tools/places.js";
import { browser, cleanUp, folder, native, site } from "./support.js";

const CLICKS = 60;
const REPLIES = 7;
/** The lowest strength that loads the weights. Its search is several hundred times as short as that of strength 9. */
const BRIEF_STRENGTH = 6;
const MOVES_BEFORE_REPLY = { othello: 6, gomoku: 2 };

const median = (times) => times.toSorted((one, other) => one - other)[times.length >> 1];
const settled = (page, turn) => page.locator(`[data-turn="${turn}"][data-settled="true"]`).waitFor({ timeout: 0 });

async function open(workbook) {
  const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, serviceWorkers: "block" });
  await page.addInitScript(() => delete window.showOpenFilePicker);
  await page.goto(site.url);
  const choosing = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a workbook" }).click();
  await (await choosing).setFiles(join(folder, workbook));
  await page.locator('[data-settled="true"]').waitFor();
  return page;
}

/** All that the server is asked for, by the service worker too, until a game is ready for its first move. */
async function transfer() {
  const paths = [];
  const note = ({ url }) => paths.push(url === "/" ? "index.html" : url);
  site.server.on("request", note);
  const page = await (await launchWithProfile(join(folder, "profile"))).newPage();
  await page.goto(site.url);
  await page.locator('.card[name="minesweeper"]').click();
  await settled(page, 0);
  await page.evaluate(() => navigator.serviceWorker.ready);
  site.server.off("request", note);
  await page.context().close();
  const bytes = paths.reduce((sum, path) => sum + gzipSync(readFileSync(join(SITE, path)), { level: 9 }).length, 0);
  console.log(`Before the first move: ${(bytes / 1e6).toFixed(2)} MB with gzip, in ${paths.length} requests`);
}

/** Runs in the page. It clicks, and waits until the turn is in the document and laid out, ready for the next frame. */
function timeClick(at) {
  const cell = document.querySelector(`[data-at="${at}"]`);
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      document.body.getBoundingClientRect();
      resolve(performance.now() - start);
    });
    observer.observe(document.querySelector("[data-turn]"), { attributeFilter: ["data-turn"] });
    const start = performance.now();
    for (const type of ["mousedown", "mouseup"]) {
      cell.dispatchEvent(new MouseEvent(type, { bubbles: true, detail: 1 }));
    }
  });
}

async function click() {
  native("new", "minesweeper", "--seed", "1", "--set", "preset=expert", "--set", "no_guess=true");
  const page = await open("minesweeper.xlsx");
  const { moves } = native("auto", "minesweeper.xlsx");
  const times = [];
  for (const at of moves.filter((move) => !move.includes(":")).slice(0, CLICKS)) {
    times.push(await page.evaluate(timeClick, at));
    await settled(page, times.length);
  }
  await page.close();
  console.log(`A click on the expert field: ${median(times).toFixed(1)} ms at the median of ${times.length}`);
}

/** Runs in the page. It notes how long the worker takes over each search, whose result the page then asks for at once. */
function timeSearches() {
  const { postMessage } = Worker.prototype;
  let start;
  Worker.prototype.postMessage = function (message) {
    if (message.request.op === "search") {
      start = performance.now();
    } else if (message.request.op === "found") {
      window.searchTime = performance.now() - start;
    }
    postMessage.call(this, message);
  };
}

/** Writes a workbook that is a few moves into a game, and returns a move that the computer will reply to. */
function prepareReply(game, count, strength) {
  const workbook = `${game}-${strength}.xlsx`;
  native("new", game, "-o", workbook, "--seed", "1", "--set", "opponent=computer", "--set", `strength=${strength}`);
  const { turn } = native("auto", workbook, "--player", "strength-3", "--moves", String(count));
  const { move } = native("hint", workbook, "--threads", "1").hint;
  return { workbook, turn, move };
}

function timeNatively({ workbook, move }) {
  const start = performance.now();
  native("move", workbook, move);
  const time = performance.now() - start;
  native("undo", workbook);
  return time;
}

/**
 * Compares the searches alone, each at its quickest. The page shows a reply only after a pause, which would count as
 * thinking. Likewise `move` starts a process, loads the weights and rewrites a file, so a brief reply's time is taken off.
 */
async function reply(game, count) {
  const brief = prepareReply(game, count, BRIEF_STRENGTH);
  const strong = prepareReply(game, count, 9);
  const { workbook, turn, move } = strong;
  const page = await open(workbook);
  await page.evaluate(timeSearches);
  const timeInPage = async () => {
    await page.evaluate(timeClick, move);
    await settled(page, turn + 1);
    const time = await page.evaluate(() => window.searchTime);
    await page.getByRole("button", { name: "Undo" }).click();
    await settled(page, turn);
    return time;
  };

  // The first reply also fetches the weights, and waits for the browser to optimise the code.
  const first = await timeInPage();
  const rounds = [];
  for (let round = 0; round < REPLIES; round++) {
    rounds.push({ inPage: await timeInPage(), strong: timeNatively(strong), brief: timeNatively(brief) });
  }
  await page.close();

  const least = (field) => Math.min(...rounds.map((round) => round[field]));
  const inPage = least("inPage");
  const natively = least("strong") - least("brief");
  const times = `${inPage.toFixed(0)} ms in the page, ${natively.toFixed(0)} ms natively`;
  const ratio = `${(inPage / natively).toFixed(2)} times as long`;
  console.log(`A reply at strength 9 in ${game}: ${times}, ${ratio}. The first took ${first.toFixed(0)} ms`);
}

try {
  await transfer();
  await click();
  for (const [game, count] of Object.entries(MOVES_BEFORE_REPLY)) {
    await reply(game, count);
  }
} finally {
  await cleanUp();
}
