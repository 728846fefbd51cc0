// Measures the built site: node web/benches/page.js [NATIVE_PROGRAM]. Both should be optimised builds.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";

import { launchWithProfile } from "../tools/chromium.js";
import { SITE } from "../tools/places.js";
import { browser, cleanUp, folder, native, site } from "./support.js";

const CLICKS = 60;
const REPLIES = 5;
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

function timeNative(...words) {
  const start = performance.now();
  native(...words);
  return performance.now() - start;
}

/**
 * Compares the searches alone. The page shows a reply only after the player's move and a pause, which would count as
 * thinking. Likewise `move` starts a process and rewrites a file, so the time of an `undo` is taken off.
 */
async function reply(game, count) {
  const workbook = `${game}.xlsx`;
  native("new", game, "--seed", "1", "--set", "opponent=computer", "--set", "strength=9");
  const { turn } = native("auto", workbook, "--player", "strength-3", "--moves", String(count));
  const { move } = native("hint", workbook, "--threads", "1").hint;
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
  const inPage = [];
  const natively = [];
  for (let round = 0; round < REPLIES; round++) {
    inPage.push(await timeInPage());
    natively.push(timeNative("move", workbook, move) - timeNative("undo", workbook));
  }
  await page.close();

  const ratio = (median(inPage) / median(natively)).toFixed(2);
  const times = `${median(inPage).toFixed(0)} ms in the page, ${median(natively).toFixed(0)} ms natively`;
  console.log(
    `A reply at strength 9 in ${game}: ${times}, ${ratio} times as long. The first took ${first.toFixed(0)} ms`,
  );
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
