// Laying tiles on the game's page: what is picked up is laid, where it was meant, and stays there.

import assert from "node:assert/strict";
import { test } from "node:test";
import { api, centre, onRack, opened, page, pending, press, rack, rackOrder, shows, square, start, useGamePage, withoutServer } from "./game-support.js";

/** Its first rack makes no word, so every hint is an exchange. */
const HOPELESS_SEED = "98";

useGamePage();

const arrow = () => page.locator("#board [data-arrow]").evaluate((cell) => cell.ariaLabel.split(",")[0] + cell.dataset.arrow);
const laidOn = async (name) => (await square(name).locator(".pending").textContent())[0];

async function pickUp(tile) {
  const [x, y] = await centre(tile);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 40);
}

async function dropAt(x, y) {
  await page.mouse.move(x, y);
  await page.mouse.up();
}

async function type(from, word) {
  await square(from).click();
  await page.keyboard.type(word);
}

test("a tile that is dragged or chosen while a bot moves is the one that is laid", async () => {
  for (const isDragged of [true, false]) {
    await start({ pace: "" });
    await type("H8", "cat\n");
    await shows("whose-turn", "is paused");
    const tiles = page.locator("#rack .tile:not(.blank)");
    await tiles.last().dragTo(page.locator("#rack .tile").first());
    const letter = (await tiles.first().textContent())[0];
    await (isDragged ? pickUp(tiles.first()) : tiles.first().click());
    await api("pace", { milliseconds: 0 });
    await shows("whose-turn", "You to play");
    await (isDragged ? dropAt(...(await centre(square("A1")))) : square("A1").click());
    assert.equal(await laidOn("A1"), letter);
  }
});

test("a drop or a click between squares, or between the rack's tiles, goes to the nearest", async () => {
  await start();
  const { x, y, width, height } = await square("H8").boundingBox();
  for (const point of [[x - 0.6, y + height / 2], [x + width / 2, y + height + 0.3], [x, y]]) {
    await pickUp(onRack("C"));
    await dropAt(...point);
    assert.equal(await laidOn("H8"), "C");
    await press("Recall");
  }
  await onRack("A").click();
  await page.mouse.click(x, y);
  assert.equal(await laidOn("H8"), "A");
  await press("Recall");

  const [before, first] = [await rackOrder(), await page.locator("#rack .tile").first().boundingBox()];
  await pickUp(page.locator("#rack .tile").last());
  await dropAt(first.x + first.width + 1, first.y + first.height / 2);
  assert.deepEqual(await rackOrder(), [before.at(-1), ...before.slice(0, -1)]);
});

test("Enter plays tiles that were laid by mouse, but presses a button that was tabbed to", async () => {
  for (const lastClicked of [null, "Shuffle"]) {
    await start({ pace: "" });
    await onRack("A").dragTo(square("H8"));
    await onRack("T").dragTo(square("I8"));
    if (lastClicked) await press(lastClicked);
    await page.keyboard.press("Enter");
    await shows("history", "8H AT");
  }
  await start();
  await type("H8", "at");
  await press("Shuffle");
  for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual([await pending(), (await api("state")).game.history], [0, []]);
});

test("the arrow follows undo, redo, recall and a tile that is dragged off", async () => {
  await start();
  await square("H8").click();
  await type("H8", "cat");
  const steps = [["Control+z", "H10↓"], ["Control+z", "H9↓"], ["Control+y", "H10↓"], ["t", "H11↓"], ["Escape", "H8↓"], ["Control+z", "H11↓"]];
  for (const [key, expected] of steps) {
    await page.keyboard.press(key);
    assert.equal(await arrow(), expected, key);
  }
  await square("H10").locator(".tile").dragTo(page.locator("#rack"));
  await page.keyboard.type("t");
  await shows("message", "CAT: 10 points");
});

test("laid tiles and the rack's order outlast a reload and a restart, but not the turn", async () => {
  await start({ pace: "" });
  await press("Shuffle");
  await type("H8", "catz");
  await shows("message", "CATz");
  const order = await rackOrder();
  await page.reload();
  await shows("message", "CATz");
  assert.deepEqual([await rackOrder(), await laidOn("H8")], [order, "C"]);

  await withoutServer(() => shows("warning", "does not answer"));
  await page.locator("#warning:empty").waitFor({ state: "attached" });
  assert.equal(await pending(), 4);

  await api("turn", { turn: (await api("state")).game.turn, pass: true });
  await page.reload();
  await shows("history", "passed");
  assert.equal(await pending(), 0);
});

test("a hint that is an exchange sets the exchange up", async () => {
  await start({ seed: HOPELESS_SEED, pace: "" });
  const before = await rack();
  await press("Hint");
  const hint = page.locator("#hint-list strong").first();
  const [, advised] = (await hint.textContent()).match(/^exchange (\w+)$/);
  await hint.click();
  await opened("swap");
  const chosen = await page.locator('#swap-tiles [aria-pressed="true"]').allTextContents();
  assert.equal(chosen.map(([letter]) => letter).sort().join(""), advised);
  assert.equal(await rack(), before);
  await page.keyboard.press("Enter");
  await shows("history", `exchanged ${advised.length}`);
});
