// Splits the optimised core in two, so that the page need not download all of it before the first move.
// node web/tools/split.js BINARYEN_FOLDER CORE_WITH_NAMES
//
// A function that is deferred leaves a placeholder, and `web/core.js` loads the second part when one is first called. So
// the list below decides only how much is downloaded when, and never what the core does.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { WEB } from "./places.js";

/**
 * The Rust modules that no first move needs. What only they call is deferred with them. A script must reach them only
 * through a solver, since the download would otherwise count against the script's time limit.
 */
const DEFERRED_MODULES = [
  // Writing workbooks, and their macros.
  "rust_xlsxwriter",
  "zip::write",
  "zopfli",
  "cfb",
  "cellplay::xlsx::export",
  "cellplay::xlsx::update",
  "cellplay::xlsx::summary",
  "cellplay::xlsx::macros",
  "cellplay::sheet::data_sheet",
  "cellplay::sheet::history",
  "cellplay::sheet::patching",
  "cellplay::workbook::render",
  "cellplay::workbook::statistics",
  // The computer's searches, and what is built on them.
  "cellplay::search",
  "cellplay::engines::color_junction::beam",
  "cellplay::engines::color_junction::mask::Mask::accelerated",
  "cellplay::engines::color_junction::network",
  "cellplay::engines::gomoku::engine",
  "cellplay::engines::minesweeper::lookahead",
  "cellplay::engines::othello::search",
  "cellplay::session::studies",
  // Spreadsheets as hosts, backups, and other programs' records.
  "cellplay::embedding::live",
  "cellplay::embedding::page::backup",
  "cellplay::midend::sheet_surface",
  "cellplay::embedding::page::pane",
  "cellplay::notation",
  // mlua's way to read userdata as plain data, which no script's values need.
  "serde_value",
];

/** These choose random moves, which the start page's pictures are made with. */
const KEPT_MODULES = ["cellplay::search::computer", "cellplay::search::random_play"];

/**
 * The compiler merges equal functions under one of their names, so a short function's name says little about who needs it.
 * This is the least size, in instructions, of a function whose name is trusted.
 */
const LEAST_SIZE = 150;

const [binaryen, core] = process.argv.slice(2);

function run(tool, ...words) {
  return execFileSync(join(binaryen, tool), words, { encoding: "utf8", maxBuffer: Infinity });
}

/** Whether a function belongs to a deferred module, or implements a trait for one of its types. */
function isInDeferredModule(name) {
  const path = name.replace(/^_\$LT\$/, "").replaceAll("..", "::");
  const isIn = (module) => path.startsWith(`${module}::`);
  return DEFERRED_MODULES.some(isIn) && !KEPT_MODULES.some(isIn);
}

/** Reads the graph that Binaryen prints for Graphviz. It fills the exports grey, and rounds what is called by pointer. */
function readCallGraph(text) {
  const callees = new Map();
  const entries = [];
  for (const [, name, style] of text.matchAll(/^ {2}"(.*)" (\[.*\]);$/gm)) {
    callees.set(name, []);
    if (/gray|rounded/.test(style)) {
      entries.push(name);
    }
  }
  for (const [, caller, callee] of text.matchAll(/^ {2}"(.*)" -> "(.*)";/gm)) {
    callees.get(caller).push(callee);
  }
  return { callees, entries };
}

function readSizes(text) {
  return new Map([...text.matchAll(/^ {4}(.*) : (\d+)$/gm)].map(([, name, size]) => [name, Number(size)]));
}

/** The functions that cannot be reached without passing through a deferred module. */
function functionsToDefer({ callees, entries }, sizes) {
  const mayBeNeeded = (name) => !isInDeferredModule(name) || sizes.get(name) < LEAST_SIZE;
  const kept = new Set(entries.filter(mayBeNeeded));
  // A set's loop also visits what is added during it.
  for (const name of kept) {
    for (const callee of callees.get(name).filter(mayBeNeeded)) {
      kept.add(callee);
    }
  }
  return [...callees.keys()].filter((name) => !kept.has(name));
}

const folder = mkdtempSync(join(tmpdir(), "cellplay-split-"));
try {
  const sorted = join(folder, "sorted.wasm");
  const list = join(folder, "deferred.txt");
  // Sorting by name puts similar functions side by side, which gzip rewards. Binaryen's optimisations gain nothing more.
  const graph = run("wasm-opt", core, "--reorder-functions-by-name", "--print-call-graph", "-g", "-o", sorted);
  const sizes = readSizes(run("wasm-opt", core, "--nm", "--quiet"));
  writeFileSync(list, functionsToDefer(readCallGraph(graph), sizes).join("\n"));
  const parts = ["-o1", join(WEB, "build/cellplay_web.wasm"), "-o2", join(WEB, "build/cellplay_web.deferred.wasm")];
  run("wasm-split", sorted, `--split-funcs=@${list}`, "--export-prefix=%", ...parts);
} finally {
  rmSync(folder, { recursive: true });
}
