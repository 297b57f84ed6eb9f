// Studying a record in a real browser, against a server that the test starts.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { api, closed, download, file, game, page, press, rack, shows, start, until, useGamePage } from "./game-support.js";
import { binary } from "./support.js";

const RECORD = readFileSync(new URL("../game/tests/data/study.gcg", import.meta.url), "utf8");

useGamePage();

const letters = (selector) => page.locator(selector).evaluateAll((tiles) => tiles.map((tile) => tile.textContent[0]).join(""));
const choose = (name, buffer) => page.locator("#study-file").setInputFiles({ name, mimeType: "text/plain", buffer });

let files = 0;

/** Each file has a name of its own, so that the title shows when it is open. */
async function study(buffer = Buffer.from(RECORD)) {
  if (await page.locator("#setup").isVisible()) await press("Cancel");
  if (!(await page.locator("#study").isVisible())) await press("Study");
  await choose(`club-${++files}.gcg`, buffer);
  await shows("study-title", `club-${files}.gcg`);
}

test("a record opens in each encoding, its names and notes stay text, and a bad one is refused", async () => {
  for (const [mark, encoding] of [["", "latin1"], ["\ufeff", "utf16le"], ["", "utf8"]]) {
    await study(Buffer.from(mark + RECORD, encoding));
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
  const held = await until((now) => now.are_bots_held);
  await page.evaluate(() => document.activeElement.blur());
  await page.keyboard.type(held.rack);
  await page.waitForTimeout(300);
  assert.deepEqual([await game(), await page.locator("#board .tile").count()], [held, 0]);

  await press("Close");
  await until((now) => now.milliseconds_left < held.milliseconds_left);

  await start({ kinds: ["easy", "easy"], pace: "" });
  await study();
  await until((now) => now.are_bots_held);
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

function wholeGame() {
  const folder = mkdtempSync(join(tmpdir(), "scrabble-game-"));
  spawnSync(binary("scrabble-game"), ["selfplay", "--games", "1", "--seed", "4", "--gcg", folder]);
  const record = readFileSync(join(folder, "game-00001.gcg"));
  rmSync(folder, { recursive: true });
  return record;
}

const wins = () => page.locator("#study-plays td:nth-child(3)").allTextContents();

test("a simulation gives each play a chance until it is stopped, and a reload keeps it and the place", async () => {
  await study(wholeGame());
  for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  await press("Simulate");
  await shows("study-method", "Each play was tried");
  await page.locator("#study-analyse").filter({ hasText: "Stop" }).click();
  await shows("study-analyse", "Simulate");
  await page.waitForTimeout(400);
  const seen = () => Promise.all(["title", "caption", "method", "plays"].map((id) => page.locator(`#study-${id}`).textContent()));
  const before = await seen();
  assert.ok((await wins()).length > 5 && (await wins()).every((text) => /^\d+%$/.test(text)));
  await page.reload();
  await shows("study-caption", "Turn 3");
  assert.deepEqual(await seen(), before);
});

test("the endgame is solved with its line, the worst turns are listed, and the last step names the winner", async () => {
  const fetchStudy = page.waitForResponse("**/api/study");
  await study(wholeGame());
  const lost = (await page.locator("#study-turns td:last-child").allTextContents()).map((text) => Number(text) || 0);
  await page.locator("#study-worst button").first().click();
  const { steps } = await (await fetchStudy).json();
  assert.equal(Number(await page.locator("#study-plays td:last-child").first().textContent()), Math.max(...lost.filter((_, at) => steps[at].in_bag > 0)));
  assert.equal((await page.locator("#plot-line").getAttribute("points")).split(" ").length, lost.length);

  await page.keyboard.press("End");
  const [one, other] = (await page.locator("#study-players strong").allTextContents()).map(Number);
  await shows("study-turn", `${one > other ? "greedy" : "strong"} won`);
  await shows("plot-caption", `greedy ${one > other ? 100 : 0}%`);
  assert.doesNotMatch(await page.locator("#study").innerText(), /the end\b/i);

  while (await page.locator("#study-analyse").isDisabled()) await page.keyboard.press("ArrowLeft");
  await press("Solve");
  await shows("study-method", /^Solved exactly\.$/);
  await shows("study-line-end", `With perfect play, ${one > other ? "greedy" : "strong"} wins by ${Math.abs(one - other)}`);
  await page.keyboard.press("ArrowLeft");
  await press("Solve");
  await shows("study-line-end", "With perfect play");
  const [tiles, ownRack] = [await page.locator("#study-board .tile").count(), await letters("#study-rack .tile")];
  await page.locator("#study-line-turns button").nth(1).click();
  assert.ok((await page.locator("#study-board .tile").count()) > tiles);
  assert.notEqual(await letters("#study-rack .tile"), ownRack);
});

test("on a phone, a long note hides neither the play nor its loss", async () => {
  await study(Buffer.from(RECORD.replace("Missed", "A long story. ".repeat(200))));
  for (const [width, height] of [[375, 667], [360, 640], [667, 375], [1280, 800]]) {
    await page.setViewportSize({ width, height });
    await page.keyboard.press("Home");
    const [row, panels] = [await page.locator("#study-plays tr").first().boundingBox(), await page.locator("#study-panels").boundingBox()];
    assert.ok(row.y + row.height <= Math.min(panels.y + panels.height, height), `at ${width} by ${height}`);
  }
});

test("two players of one name must be told apart to play on", async () => {
  await study(Buffer.from(RECORD.replace("Bo <b>Second</b>", "Zoë First")));
  await press("Play on");
  await page.locator("#play-on-start").click();
  await shows("play-on-error", "a different name");
  await page.getByLabel("Name in seat 2").fill("Zoë Second");
  await page.locator("#play-on-start").click();
  await shows("players", "Zoë Second");
});

test("a file at the wrong button points to the right one, and the message goes", async () => {
  await study();
  await choose("saved.json", Buffer.from(JSON.stringify(await api("save"))));
  await shows("study-error", "saved.json is a saved game: open it with Load.");
  await press("Close");
  await page.locator("#load-file").setInputFiles(file("club.gcg", RECORD));
  await press("Yes, load");
  await shows("warning", "club.gcg is the record of a game: open it with Study.");
  await press("Study");
  await closed("dismiss");
  assert.equal(await page.locator("#study-error").textContent(), "");
});
