import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

import { fixture, fragmentOf, native, visit } from "./support.js";

test("two people play by sending links", async (t) => {
  native("new", "gomoku", "--set", "opponent=human", "-o", "letters.xlsx");
  const black = await visit(t);
  await black.open("letters.xlsx");
  await black.cell("H8").click();
  await black.reaches(1);
  const first = await black.links();

  const white = await visit(t, { fragment: fragmentOf(first.game) });
  await white.cell("J9").click();
  await white.reaches(2);
  await black.page.goto((await white.links()).game);
  await black.reaches(2);
  assert.doesNotMatch(await black.label("J9"), /empty/);

  // An old link does not take back the later turn.
  await black.page.goto(first.game);
  await black.reaches(1);
  await black.goToStartPage();
  const games = await black.page.locator(".kept a").allTextContents();
  assert.deepEqual(games.sort(), ["Gomoku · Turn 1", "Gomoku · Turn 2 · letters.xlsx"]);

  await white.page.goto(first.deal);
  await white.reaches(0);
  await white.page.goto(first.game.slice(0, -40));
  await white.sees("this link is damaged or cut short");
  await white.page.goto(first.game + "A".repeat(32_000));
  await white.sees("a link can have 32000 characters");
  await white.page.goto(first.game.replace("#play=1.", "#play=2."));
  await white.sees("a newer cellplay made this link");
});

test("a link of the first release shows its script, which runs only once it is accepted", async (t) => {
  const fragment = readFileSync(fixture("link.txt"), "utf8").trim();
  const player = await visit(t, { fragment });
  await player.sees("the centre is closed");
  await player.button("Cancel").click();
  await player.sees("Choose a game");
  assert.equal(await player.page.locator(".kept").count(), 0);

  await player.page.goto(new URL(fragment, player.page.url()).href);
  await player.button("Accept and play").click();
  await player.reaches(1);
  assert.doesNotMatch(await player.label("G7"), /empty/);
  await player.cell("H8").click();
  await player.sees("H8 cannot be played: the centre is closed.");
});

test("a link to a game with secrets is covered, and opens only its receiver's own side", async (t) => {
  native("new", "battleship", "--set", "opponent=human", "-o", "sea.xlsx");
  const red = await visit(t);
  const ships = (player) => player.page.locator('[data-at][aria-label$=", S"]').count();
  await red.open("sea.xlsx");
  await red.button("Red: take your seat").click();
  await red.button("Cover the sheet").waitFor();
  assert.equal(await ships(red), 17);
  await red.page.locator('[data-text="✓"]').click();
  await red.reaches(1);
  await red.button("Share").click();
  await red.sees("would give the secrets away");

  const blue = await visit(t, { fragment: fragmentOf(await red.page.getByLabel("The game so far").inputValue()) });
  await blue.reaches(1);
  assert.equal(await ships(blue), 0);
  await blue.button("Red: look again").click();
  await blue.sees("Red plays from another computer");
  await blue.button("Blue: take your seat").click();
  await blue.button("Cover the sheet").waitFor();
  assert.equal(await ships(blue), 17);
});
