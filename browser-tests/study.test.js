// Studying a record in a real browser, against a server that the test starts.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { api, download, page, press, rack, shows, start, useGamePage } from "./game-support.js";
import { binary } from "./support.js";

const RECORD = readFileSync(new URL("../game/tests/data/study.gcg", import.meta.url), "utf8");

useGamePage();

const letters = (selector) => page.locator(selector).evaluateAll((tiles) => tiles.map((tile) => tile.textContent[0]).join(""));
const choose = (name, buffer) => page.locator("#study-file").setInputFiles({ name, mimeType: "text/plain", buffer });
const game = async () => (await api("state")).game;

let files = 0;

/** Each file has a name of its own, so that the title shows when it is open. */
async function study(buffer = Buffer.from(RECORD)) {
  if (await page.locator("#setup").isVisible()) await press("Cancel");
  if (!(await page.locator("#study").isVisible())) await press("Study");
  await choose(`club-${++files}.gcg`, buffer);
  await shows("study-title", `club-${files}.gcg`);
}

/** @type {(isSo: (game: any) => boolean) => Promise<any>} */
async function gameOnce(isSo) {
  for (let looks = 0; looks < 500; looks++) {
    const now = await game();
    if (isSo(now)) return now;
    await page.waitForTimeout(20);
  }
  assert.fail(`the game never came to ${isSo}`);
}

test("a record opens in each encoding, its names and notes stay text, and a bad one is refused", async () => {
  for (const encoding of ["latin1", "utf16le", "utf8"]) {
    await study(Buffer.from(RECORD, encoding));
    assert.deepEqual(await page.locator("#study-players bdi").allTextContents(), ["Zoë First", "Bo <b>Second</b>"]);
  }
  await shows("study-notes", "Missed <i>every</i> bingo.");
  await shows("study-remarks", "NWL18");
  await choose("cut.gcg", Buffer.from(RECORD.replace("+13 13", "")));
  await shows("study-error", "cut.gcg, line 7");
  assert.equal(await page.locator("#study-title").textContent(), `club-${files}.gcg`);
});

test("keys and the list step through it, and a best play is shown on the board", async () => {
  await study();
  assert.deepEqual([await letters("#study-rack .tile"), await letters("#study-board .last")], ["AEINRST", "RAT"]);
  await page.keyboard.press("ArrowDown");
  assert.equal(await page.locator("#study-board .pending").count(), 7);
  await page.keyboard.press("ArrowRight");
  await shows("study-remarks", "RATZ is not in the word list");
  await page.keyboard.press("ArrowRight");
  assert.equal(await letters("#study-board .tile"), "RAT");

  await page.locator("#study-turns tr").filter({ hasText: "H7 AA" }).click();
  await shows("study-remarks", "only 4 of the 7 tiles");
  assert.equal(await page.locator("#study-rack .gap").count(), 3);
  await page.keyboard.press("End");
  await shows("study-caption", "The record stops here");
  assert.deepEqual(await page.locator("#study-players strong").allTextContents(), ["22", "-2"]);

  const lost = (await page.locator("#study-turns td:last-child").allTextContents()).map((text) => Number(text.replace("✓", "")));
  await shows("study-players", `lost ${lost[0] + lost[3]} in 2 of 3 turns`);
});

test("the board, the rack and a chosen play are in sight together on every common screen", async () => {
  await study(Buffer.from(RECORD.replace("Zoë First", "Wilhelmina Womble-Mowbray")));
  for (const [width, height] of [[360, 640], [768, 1024], [844, 390], [1024, 600], [1920, 970], [1280, 800]]) {
    await page.setViewportSize({ width, height });
    await page.locator("#study-plays tr").last().click();
    for (const selector of ["#study-players", "#study-board", "#study-next", "#study-plays [aria-current]"]) {
      const { x, y, ...box } = await page.locator(selector).boundingBox();
      assert.ok(Math.min(x, y) >= 0 && x + box.width <= width && y + box.height <= height, `${selector} at ${width} by ${height}`);
    }
    const isClipped = await page.locator("#study-panels, #study-panels > *").evaluateAll((all) => all.some((panel) => panel.scrollWidth > panel.clientWidth));
    assert.ok(!isClipped, `a panel at ${width} by ${height}`);
  }
});

test("the game's timer, bots and keys wait behind the study", async () => {
  await press("Close");
  await start({ seconds: "600" });
  await study();
  const held = await gameOnce((now) => now.are_bots_held);
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.type(held.rack);
  await page.waitForTimeout(300);
  assert.deepEqual([await game(), await page.locator("#board .tile").count()], [held, 0]);

  await press("Close");
  await gameOnce((now) => now.milliseconds_left < held.milliseconds_left);

  await start({ kinds: ["easy", "easy"], pace: "" });
  await study();
  await gameOnce((now) => now.are_bots_held);
  const { turn } = (await api("pace", { milliseconds: 0 })).game;
  await page.waitForTimeout(400);
  assert.equal((await game()).turn, turn);
  await press("Close");
  await page.locator("#history tr").nth(2).waitFor();
});

test("playing on asks first, and gives a game that can be finished, reviewed and exported", async () => {
  await start();
  const { turn } = await game();
  await study();
  await page.locator("#study-turns tr").filter({ hasText: "G8 RUTHS" }).click();
  await press("Play on");
  await shows("play-on-replaces", "replaces the game in progress");
  await page.keyboard.press("Enter");
  await page.locator("#play-on").waitFor({ state: "hidden" });
  assert.equal((await game()).turn, turn);

  await press("Play on");
  await press("Replace my game");
  await shows("whose-turn", "Zoë First to play");
  assert.deepEqual([await letters("#board .tile"), await rack()], ["RAT", "EHINSTU"]);

  await press("Study");
  await press("Play on");
  await page.getByLabel("Zoë First, to play").selectOption("greedy");
  await press("Replace my game");
  await page.locator("#study").waitFor({ state: "hidden" });
  await page.locator("#pace").selectOption("0");
  await press("Review the game");
  await page.locator("#review-rows button").first().click();
  assert.equal(await letters("#review-board .tile:not(.pending)"), "RAT");
  await page.keyboard.press("Escape");
  const replayed = spawnSync(binary("scrabble-game"), ["replay", "--json"], { input: await download("export") });
  const scores = (await page.locator("#players .score").allTextContents()).map(Number);
  assert.deepEqual(JSON.parse(replayed.stdout), { scores, mismatches: [] });
});
