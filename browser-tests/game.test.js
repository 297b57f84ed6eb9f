// The game's page in a real browser, against a server that the test starts.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { api, download, file, load, onRack, page, pending, press, rack, shows, square, start, useGamePage } from "./game-support.js";
import { binary } from "./support.js";

useGamePage();

test("a bad board file is refused with its line, and a good one is previewed", async () => {
  const board = (row) => `<board name="Mine" size="7">\n<premium row="${row}" column="1" kind="triple-word"/>\n</board>`;
  await page.locator("#board-file").setInputFiles(file("bad.xml", board(8)));
  await shows("setup-error", "bad.xml, line 2");
  await page.locator("#board-file").setInputFiles(file("good.xml", board(7)));
  await page.getByLabel("Preview of Mine, 7 by 7").waitFor();
  assert.equal(await page.locator("#preview .triple-word").textContent(), "3W");
});

test("a board file may have 1 MB, as on the command line", async () => {
  const board = (bytes) => file("big.xml", '<board name="Big" size="9"/>'.padEnd(bytes));
  await page.locator("#board-file").setInputFiles(board(2 ** 20 + 1));
  await shows("setup-error", "limit of 1 MB");
  await page.locator("#board-file").setInputFiles(board(2 ** 20));
  await page.getByLabel("Preview of Big, 9 by 9").waitFor();
});

test("slurs are left out unless the set-up allows them", async () => {
  const isAllowed = async () => (await api("state")).game.allow_slurs;
  await start();
  assert.equal(await isAllowed(), false);
  for (const [label, expected] of [["Allowed", true], ["Left out", false]]) {
    await press("New game");
    await page.getByLabel("Slurs from bots and hints").selectOption({ label });
    await start();
    assert.equal(await isAllowed(), expected);
  }
});

test("tiles are laid by dragging, clicking and typing, with undo, redo and a blank", async () => {
  await start();
  await onRack("C").dragTo(square("H8"));
  await onRack("A").click();
  await square("I8").click();
  await page.keyboard.type("t");
  await shows("message", "CAT: 10 points");

  await press("Undo");
  await press("Undo");
  assert.equal(await pending(), 1);
  await press("Redo");
  await page.keyboard.press("Control+y");
  assert.equal(await pending(), 3);

  await onRack("blank").click();
  await square("K8").click();
  await page.locator("#alphabet").getByRole("button", { name: "S" }).click();
  await shows("message", "CATs: 10 points");
  await page.locator("#play").dblclick();
  await page.locator("#history tr").nth(1).waitFor();
  assert.match(await page.locator("#history tr").first().innerText(), /You\s+8H CATs\s+10\s+10/);
  assert.equal(await page.locator("#history tr").count(), 2);
  assert.match(await square("K8").getAttribute("aria-label"), /blank as S/);
});

test("by keyboard alone, an invalid word goes back to the rack with the reason", async () => {
  await start();
  const before = await rack();
  await page.locator("#show-unseen").focus();
  for (const key of ["Tab", "ArrowUp", "Space", "t", "c", "a", "Enter"]) await page.keyboard.press(key);
  await shows("message", /^TCA is not in the word list/);
  assert.deepEqual([await pending(), await rack()], [0, before]);
  for (const key of ["c", "a", "t", "Enter"]) await page.keyboard.press(key);
  await shows("history", "H7 CAT");

  await page.locator("#pass:enabled").press("Enter");
  for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator("#history tr").nth(3).waitFor();
  assert.equal(await page.locator("#board :focus").count(), 1);
});

test("an exchange, the unseen tiles, and save and load", async () => {
  await start();
  await press("Exchange");
  await page.locator("#swap-tiles").getByLabel("blank").click();
  await press("Exchange 1 tile");
  await page.locator("#history tr").nth(1).waitFor();
  await shows("history", "exchanged 1");
  await page.locator("#show-unseen").click();
  await shows("unseen-summary", "7 on racks");
  await page.keyboard.press("Escape");

  const state = async () => [await rack(), await page.locator("#history").innerText(), await page.locator("#board").innerText()];
  const [saved, before] = [await download("save"), await state()];
  await page.reload();
  await shows("history", "exchanged 1");
  assert.deepEqual(await state(), before);

  await load("cut.json", saved.slice(0, 200));
  await shows("warning", "cut.json is damaged");
  await press("Dismiss");
  assert.equal(await page.locator("#warning").textContent(), "");
  assert.deepEqual(await state(), before);

  await start({ size: "9" });
  await load("saved.json", saved);
  await shows("history", "exchanged 1");
  assert.deepEqual(await state(), before);
});

test("two people do not see each other's racks, the timer passes, and names stay text", async () => {
  const name = "<img src=x onerror=alert(1)>";
  await start({ kinds: ["", ""], name, seconds: "2" });
  assert.equal(await rack(), "");
  await press("<img src=x on…: show my tiles");
  await press("Yes, show my tiles");
  await onRack("blank").waitFor();
  await shows("last-play", "ran out of time");
  await shows("history", name);
  assert.deepEqual([await rack(), await page.locator("img").count()], ["", 0]);
});

test("a whole game against a bot on a phone, its review and its record", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  await start();
  const ready = page.locator("#hint:enabled, #show-review:visible");
  for (let turns = 0; (await ready.getAttribute("id")) === "hint"; turns += 2) {
    await press("Hint");
    await page.locator("#hint-list button").filter({ hasNotText: "exchange" }).first().click();
    await page.locator("#play:enabled, #passing[open]").waitFor();
    if (await pending()) await page.locator("#play").click();
    else await press("Yes, pass");
    await page.locator("#history tr").nth(turns + 1).waitFor();
  }
  await shows("whose-turn", "Game over");
  assert.ok(await page.evaluate("document.documentElement.scrollWidth <= 360"));

  const replayed = spawnSync(binary("scrabble-game"), ["replay", "--json"], { input: await download("export") });
  const scores = (await page.locator("#players .score").allTextContents()).map(Number);
  assert.deepEqual(JSON.parse(replayed.stdout), { scores, mismatches: [] });

  await press("Review the game");
  await shows("review-caption", "the engine's best");
  assert.ok((await page.locator("#review-rows tr").count()) > 15);
  await page.keyboard.press("Escape");
});

test("bots alone can be watched, and show no rack", async () => {
  await start({ kinds: ["easy", "strong"], size: "7" });
  await page.locator("#history tr").first().waitFor();
  assert.equal(await rack(), "");
  await shows("whose-turn", "Game over");
});
