// Times the engines natively and in WebAssembly, and checks that both give the same answers:
//
//   node web/benches/engines.js [NATIVE_PROGRAM [CASE]]
//
// The program and the core in web/build should be optimised builds of the same source. CASE is a part of a case's name.
// Each case is a hint, which does a fixed amount of work on one thread.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { isDeepStrictEqual } from "node:util";

import { startCore } from "../tests/support.js";
import { inProject } from "../tools/places.js";

const ROUNDS = 3;
const WORKBOOK = "game.xlsx";

const junction = (side, colors) => [`rows=${side}`, `cols=${side}`, `colors=${colors}`, "goal=score"];

/** `moves` are played before the hint. Color Junction has other code for each of its boards here. */
const CASES = [
  { name: "Othello, midgame", game: "othello", options: ["opponent=human"], moves: 20 },
  { name: "Othello, endgame", game: "othello", options: ["opponent=human"], moves: 42 },
  { name: "Gomoku", game: "gomoku", options: ["opponent=human", "transcript=b2h5n11e14"] },
  { name: "Color Junction, network", game: "color-junction", options: junction(15, 5) },
  { name: "Color Junction, linear evaluator", game: "color-junction", options: junction(10, 4) },
  { name: "Color Junction, 30 x 30", game: "color-junction", options: junction(30, 5) },
  { name: "Color Junction, 50 x 50", game: "color-junction", options: junction(50, 5) },
  { name: "Color Junction, 70 x 70", game: "color-junction", options: junction(70, 5) },
];

const program = resolve(process.argv[2] ?? inProject("target/release/cellplay"));
const wanted = process.argv[3] ?? "";
const folder = mkdtempSync(join(tmpdir(), "cellplay-bench-"));
const core = await startCore();

function runProgram(...words) {
  const env = { ...process.env, CELLPLAY_HOME: join(folder, "home") };
  return JSON.parse(execFileSync(program, [...words, "--json"], { cwd: folder, env, encoding: "utf8" }));
}

/** Calls `prepare` and then `work` in each round. Returns the last result of `work`, and its shortest time. */
function fastest(prepare, work) {
  let milliseconds = Infinity;
  let result;
  for (let round = 0; round < ROUNDS; round++) {
    prepare();
    const start = performance.now();
    result = work();
    milliseconds = Math.min(milliseconds, performance.now() - start);
  }
  return { result, milliseconds };
}

/** The time of the hint's search. That of `show` is taken off, which reads and reports the game but does not search. */
function timeHint(prepare, hint, show) {
  const { result, milliseconds } = fastest(prepare, hint);
  return { hint: result.hint, milliseconds: milliseconds - fastest(prepare, show).milliseconds };
}

function measure({ name, game, options, moves }) {
  const settings = options.map((option) => `--set=${option}`);
  runProgram("new", game, "-o", WORKBOOK, "--force", "--seed=1", "--lang=en", ...settings);
  if (moves) {
    runProgram("auto", WORKBOOK, "--player=strength-6", `--moves=${moves}`);
  }
  const workbook = readFileSync(join(folder, WORKBOOK));

  const native = timeHint(
    () => {},
    () => runProgram("hint", WORKBOOK, "--threads=1"),
    () => runProgram("show", WORKBOOK),
  );
  const wasm = timeHint(
    () => core.ask({ op: "read" }, workbook),
    () => core.ask({ op: "command", name: "hint" }).game,
    () => core.ask({ op: "show" }).game,
  );

  const ratio = (wasm.milliseconds / native.milliseconds).toFixed(2);
  const times = `${native.milliseconds.toFixed(0)} ms natively, ${wasm.milliseconds.toFixed(0)} ms in WebAssembly`;
  console.log(`${name}: ${times}, ${ratio} times as long`);
  if (!native.hint?.move || !isDeepStrictEqual(wasm.hint, native.hint)) {
    console.error(`The answers differ: ${JSON.stringify(native.hint)} and ${JSON.stringify(wasm.hint)}`);
    process.exitCode = 1;
  }
}

try {
  CASES.filter(({ name }) => name.includes(wanted)).forEach(measure);
} finally {
  rmSync(folder, { recursive: true });
}
