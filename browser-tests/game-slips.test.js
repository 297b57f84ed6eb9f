// Slips and interruptions on the game's page: none may cost a turn, a game, time or a secret.

import assert from "node:assert/strict";
import { test } from "node:test";
import { address, api, browser, centre, closed, file, game, load, looked, onRack, opened, page, pending, press, rack, shows, square, start, until, useGamePage, withoutServer } from "./game-support.js";

useGamePage();

test("on a shared screen, stray clicks and Enter do not show the next rack", async () => {
  await start({ kinds: ["", ""] });
  await press("You: show my tiles");
  await press("Yes, show my tiles");
  await onRack("C").waitFor();
  await square("H8").click();
  await page.keyboard.type("cat\n");
  await shows("reveal", "Computer");
  for (let times = 0; times < 4; times++) await page.keyboard.press("Enter");
  await page.mouse.dblclick(...(await centre(page.locator("#reveal"))));
  await opened("revealing");
  for (const key of ["Enter", "Escape"]) await page.keyboard.press(key);
  await looked();
  assert.deepEqual([await rack(), (await game()).rack], ["", null]);

  await page.locator("#reveal").focus();
  for (const key of ["Enter", "Tab", "Enter"]) await page.keyboard.press(key);
  await page.locator("#rack .tile").nth(6).waitFor();
});

test("a key that comes straight after a dialog has closed goes to the game", async () => {
  await start();
  await square("H8").click();
  await page.evaluate(() => {
    document.activeElement.blur();
    document.querySelector("#show-help").click();
  });
  await opened("help");
  await page.evaluate(async () => {
    document.querySelector("#help").close();
    // No frame is drawn before the key comes.
    await Promise.resolve();
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: "c", bubbles: true }));
  });
  assert.equal(await pending(), 1);
});

test("Pass asks first, and neither a second Enter nor a double click answers", async () => {
  await start();
  await page.locator("#pass").press("Enter");
  await opened("passing");
  await page.keyboard.press("Enter");
  await closed("passing");

  // On a small screen, the answer can open under the pointer.
  await press("Pass");
  await page.locator("#passing .primary").dispatchEvent("click", { detail: 2 });
  await looked();
  assert.deepEqual((await game()).history, []);
  await press("Yes, pass");
  await shows("history", "passed");
});

test("Load asks before it replaces a game in progress", async () => {
  await start({ size: "9" });
  const saved = JSON.stringify(await api("save"));
  await start();
  await page.locator("#load-file").setInputFiles(file("small.json", saved));
  await shows("loading", "Load small.json?");
  await page.keyboard.press("Enter");
  await looked();
  assert.equal((await game()).board.length, 15);
  await load("small.json", saved);
  await square("O15").waitFor({ state: "detached" });
});

test("the timer stops behind Help and the set-up form, and goes on after either or a reload", async () => {
  await start({ seconds: "600" });
  for (const [opener, leave] of [["Help", () => press("Close")], ["New game", () => press("Cancel")], ["Help", () => page.reload()]]) {
    await press(opener);
    await until((now) => now.is_clock_held);
    const left = (await game()).milliseconds_left;
    await looked();
    assert.equal((await game()).milliseconds_left, left);
    await leave();
    await until((now) => now.milliseconds_left < left);
  }
  await press("Hint");
  await opened("hints");
  await looked();
  assert.equal((await game()).is_clock_held, false);
  await press("Close");
});

test("paused bots stay paused after a reload, a restart and a load", async () => {
  await start({ pace: "" });
  await api("turn", { turn: (await game()).turn, pass: true });
  const saved = JSON.stringify(await api("save"));
  const restart = () => withoutServer(async () => {});
  for (const interrupt of [() => page.reload(), restart, () => start().then(() => load("paused.json", saved))]) {
    await interrupt();
    await shows("whose-turn", "Computer is paused");
    assert.deepEqual([await page.locator("#pace").inputValue(), (await game()).pace], ["", null]);
  }
});

test("a warning that was dismissed returns when the same thing goes wrong again", async () => {
  await start();
  const dismiss = async (text) => {
    await shows("warning", text);
    await press("Dismiss");
    assert.equal(await page.locator("#warning").textContent(), "");
  };
  for (let times = 0; times < 2; times++) {
    await withoutServer(() => dismiss("does not answer"));
    await looked();
  }
  for (let times = 0; times < 2; times++) {
    await load("empty.json", "{}");
    await dismiss("empty.json is damaged");
  }
});

test("the timer waits while a file is being chosen", async () => {
  await start({ seconds: "600" });
  for (const leave of [() => page.locator("#load-file").dispatchEvent("cancel"), () => square("A1").click()]) {
    await Promise.all([page.waitForEvent("filechooser"), press("Load")]);
    const held = await until((now) => now.is_clock_held);
    await looked();
    assert.equal((await game()).milliseconds_left, held.milliseconds_left);
    await leave();
    await until((now) => now.milliseconds_left < held.milliseconds_left);
  }
});

test("a game that was replaced is offered until a turn is taken, and then in the set-up", async () => {
  await start();
  await square("H8").click();
  await page.keyboard.type("cat\n");
  const { board } = await until((now) => now.history.length === 2);
  await start({ size: "9" });
  await page.reload();
  await press("Go back to an earlier game");
  await shows("earlier-list", /^You 10, Computer \d+after \w+, \d+ tiles left/);
  await page.locator("#earlier-list button").first().click();
  await shows("history", "8H CAT");
  assert.deepEqual((await game()).board, board);

  await press("Pass");
  await press("Yes, pass");
  await closed("go-back");
  await press("New game");
  await press("Earlier games");
  await page.locator("#earlier-list button").first().click();
  await square("O15").waitFor({ state: "detached" });
  await closed("setup");
});

test("a tab with no key sees no game, and a bot that waits for another tab's study says so", async () => {
  await start({ kinds: ["easy", "easy"], pace: "3000" });
  const other = await browser.newPage();
  await other.goto(address.split("#")[0]);
  await other.locator("#warning").filter({ hasText: "Open the address" }).waitFor();
  assert.equal(await other.locator("#game").isVisible(), false);

  await other.goto(address);
  await other.locator("#game").waitFor();
  assert.ok(!other.url().includes("key"));
  await other.getByRole("button", { name: "Study" }).click();
  await shows("whose-turn", "waits until Study is closed in every tab");
  await other.goto("about:blank");
  await shows("whose-turn", "is thinking");
  await other.close();
});

test("a word may be typed whole, through tiles on the board", async () => {
  await start({ kinds: ["", ""] });
  const reveal = async () => (await api("reveal", { turn: (await game()).turn })).game;
  const { turn } = await reveal();
  await api("turn", { turn, tiles: [..."AT"].map((letter, index) => ({ row: 7, column: 7 + index, letter })) });
  await api("turn", { turn: (await reveal()).turn, pass: true });
  await reveal();
  await onRack("blank").waitFor();
  for (const [from, typed, word, laid] of [["G8", "cat", "CAT", 1], ["G8", "catz", "CATz", 2], ["G8", "cz", "CATz", 2], ["H8", "atz", "ATz", 1]]) {
    await square("A1").click();
    await square(from).click();
    await page.keyboard.type(typed);
    await shows("message", new RegExp(`^(✓ )?${word}:`));
    assert.equal(await pending(), laid, typed);
    await press("Recall");
  }
});
