// What the core must do in a host with one thread and no disk.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";

import { Sheet, place, startCore } from "./support.js";

test("a bad request gets an error, and the game goes on", async () => {
  const core = await startCore();
  assert.equal(core.send({ op: "show" }).error.code, "bad_request");
  core.ask({ op: "new", game: "gomoku" });
  assert.equal(JSON.parse(core.call("{").text).error.code, "bad_request");
  assert.equal(core.send({ op: "new", game: "gomuku" }).error.code, "unknown_game");
  assert.equal(core.send({ op: "read" }, Buffer.from("no workbook")).error.code, "not_a_workbook");
  assert.deepEqual(core.ask({ op: "move", moves: "H8" }).game.moves, ["H8"]);
});

test("a workbook is read, played on and written again", async () => {
  const first = await startCore();
  first.ask({ op: "new", game: "othello", options: ["opponent=human"] });
  first.ask({ op: "move", moves: "E7" });
  const second = await startCore();
  second.ask({ op: "read" }, first.ask({ op: "write" }).bytes);
  assert.equal(second.send({ op: "advance" }).error.code, "no_mark");
  second.ask({ op: "move", moves: "F7" });
  assert.deepEqual(first.ask({ op: "read" }, second.ask({ op: "write" }).bytes).game.moves, ["E7", "F7"]);
});

test("a user's script requires a file, prints, and is stopped in an endless loop", async () => {
  const printed = [];
  const core = await startCore({ print: (line) => printed.push(line) });
  core.saveScript("slow", "local game = { api = 1, extends = 'gomoku' } require('loop', game) return game");
  core.saveScript("slow/loop", "local game = ...\nfunction game.apply() print('here') while true do end end");
  core.ask({ op: "new", game: "slow" });
  assert.match(core.send({ op: "move", moves: "H8" }).error.message, /^slow\/loop.lua:2: .*endless loop/);
  assert.deepEqual(printed, ["here"]);
  assert.equal(core.ask({ op: "show" }).game.turn, 0);
});

const OPENINGS = { othello: "E7", gomoku: "H8 J9", "connect-four": null, "color-junction": null };

for (const [game, moves] of Object.entries(OPENINGS)) {
  test(`the host ends a search in ${game}, which still gives a hint`, async () => {
    let questions = 0;
    const core = await startCore({ shouldStop: () => ++questions > 0 });
    core.ask({ op: "new", game, seed: "1", options: moves ? ["opponent=human"] : [] });
    if (moves) {
      core.ask({ op: "move", moves });
    }
    assert.ok(core.ask({ op: "command", name: "hint" }).game.hint.move);
    assert.ok(questions > 0);
  });
}

test("a finished game goes into the records", async () => {
  const core = await startCore();
  core.ask({ op: "new", game: "gomoku", options: ["opponent=human"] });
  assert.equal(core.ask({ op: "move", moves: "A1 A2 B1 B2 C1 C2 D1 D2 E1" }).game.status, "won");
  const records = Buffer.from(core.ask({ op: "read_file", name: "records.jsonl" }).bytes).toString();
  assert.equal(JSON.parse(records).game, "gomoku");
});

test("a click is painted before the computer thinks, and the game is then to be stored", async () => {
  const core = await startCore();
  const options = ["opponent=computer", "strength=1"];
  const sheet = new Sheet().paint(core.ask({ op: "new", game: "gomoku", options }).paint);
  const stones = () => [...sheet.texts.values()].filter((text) => text === "●").length;
  const seen = [];
  let now = 0;
  const send = (event) => {
    const { effects } = core.ask({ op: "event", now, ...event });
    effects.filter(({ effect }) => effect === "paint").forEach(({ patch }) => sheet.paint(patch));
    seen.push(...effects.map(({ effect }) => effect));
    return effects.find(({ effect }) => effect === "wake");
  };

  send({ event: "edited" });
  let wake = send({ event: "click", gesture: "click", at: "H8" });
  assert.equal(sheet.cell(place("H8")).text, "●");
  assert.equal(stones(), 1);
  while (wake && now < 600_000) {
    now += wake.after + 1;
    wake = send({ event: "wake" });
  }
  assert.equal(stones(), 2);
  assert.ok(seen.includes("store"), seen.join());
  assert.equal(core.ask({ op: "read" }, core.ask({ op: "write" }).bytes).game.moves.length, 2);
});

test("a review needs no thread, and the records are put into the home", async () => {
  const core = await startCore();
  const sheet = new Sheet().paint(core.ask({ op: "new", game: "blue-blocks", options: ["level=3"] }).paint);
  const send = (event) => {
    const { effects } = core.ask({ op: "event", now: 0, ...event });
    return effects.some(({ after }) => after === 0) ? [...effects, ...send({ event: "wake" })] : effects;
  };
  const paint = (effects) => effects.filter(({ patch }) => patch).forEach(({ patch }) => sheet.paint(patch));
  paint(send({ event: "edited" }));
  paint(send({ event: "move", text: "A1" }));

  const { file } = send({ event: "command", name: "records" }).find(({ effect }) => effect === "open");
  const { bytes } = core.ask({ op: "read_file", name: file });
  assert.equal(Buffer.from(bytes).toString("latin1", 0, 2), "PK");

  assert.doesNotMatch(sheet.words(), /mistake/i);
  paint(send({ event: "command", name: "review" }));
  assert.match(sheet.words(), /Turns: 1\. Mistakes: 0\./);
});

const isSplit = existsSync(new URL("../build/cellplay_web.deferred.wasm", import.meta.url));

test("the start page and a first move in each game need only the core's first part", { skip: !isSplit }, async () => {
  const files = [];
  const read = (file) => {
    files.push(file);
    return readFileSync(new URL(`../build/${file}`, import.meta.url));
  };
  const core = await startCore({ read });
  const ask = (request) => core.ask({ op: "page", now: 0, request });
  for (const { game } of ask({ op: "start_page" }).cards) {
    ask({ op: "sample", game });
    const { columns, rows } = ask({ op: "start", game }).effects.find(({ view }) => view).view.board;
    ask({ op: "event", event: { event: "click", gesture: "click", at: columns[0] + rows[0] } });
    assert.deepEqual(files, ["cellplay_web.wasm"], game);
  }
  ask({ op: "workbook" });
  assert.deepEqual(files, ["cellplay_web.wasm", "cellplay_web.deferred.wasm"]);
});
