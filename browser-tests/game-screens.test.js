// The game's page on screens of every shape, and under a finger.

import assert from "node:assert/strict";
import { test } from "node:test";
import { api, centre, DESKTOP, enter, onRack, page, press, shows, square, start, useGamePage } from "./game-support.js";

const SCREENS = [[375, 667], [360, 740], [568, 320], [667, 375], [844, 390], [700, 560], [768, 600], [768, 1024], [800, 780], [1024, 600], [1366, 650], [1920, 970]];

useGamePage({ hasTouch: true });

/** Those of the elements that are cut off by the window, or by a box that holds them. */
const outOfSight = (selector) =>
  page.locator(selector).evaluateAll(async (elements) => {
    // The page answers a change of size in the frame that follows it.
    await new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame));
    const seen = await new Promise((resolve) => {
      const observer = new IntersectionObserver(resolve);
      for (const element of elements) observer.observe(element);
    });
    return seen.filter(({ intersectionRatio }) => intersectionRatio < 0.97).map(({ target }) => target.id || target.textContent);
  });

async function onEveryScreen(check) {
  for (const [width, height] of SCREENS) {
    await page.setViewportSize({ width, height });
    await check(`at ${width} by ${height}`);
  }
  await page.setViewportSize(DESKTOP);
}

/** A press that slides down and across: by a finger in Chromium, and by the mouse in Firefox, whose driver has no finger. */
async function tap(locator, slide = 0) {
  const [x, y] = await centre(locator);
  if (page.context().browser().browserType().name() !== "chromium") {
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + slide, y + slide);
    return page.mouse.up();
  }
  const session = await page.context().newCDPSession(page);
  for (const [type, touchPoints] of [["touchStart", [{ x, y }]], ["touchMove", [{ x: x + slide, y: y + slide }]], ["touchEnd", []]]) {
    await session.send("Input.dispatchTouchEvent", { type, touchPoints });
  }
}

test("a wrong entry in the set-up is in sight in a short window", async () => {
  await page.setViewportSize({ width: 600, height: 320 });
  for (const [label, wrong, right, error] of [["Seconds for each turn", "0", "", /^Seconds for each turn: ./], ["Name of player 1", "Computer", "You", "a different name"]]) {
    await enter(label, wrong);
    await press("Start");
    await shows("setup-error", error);
    assert.deepEqual(await outOfSight("#setup-error, #setup :focus"), []);
    await enter(label, right);
  }
  await page.setViewportSize(DESKTOP);
});

test("a tap that slides a little chooses a tile, lays it, or takes it back", async () => {
  await start();
  await tap(onRack("C"), 12);
  await page.locator('#rack [aria-pressed="true"]').waitFor();
  await tap(square("H8"), 12);
  await square("H8").locator(".pending").waitFor();
  await tap(square("H8"), 12);
  await square("H8").locator(".pending").waitFor({ state: "detached" });

  // A still tap brings a click as well, which must not undo it.
  await tap(onRack("A"));
  await tap(square("H8"));
  await square("H8").locator(".pending").waitFor();
  await tap(onRack("blank"));
  await tap(square("I8"));
  await tap(page.locator("#alphabet").getByRole("button", { name: "S" }));
  await shows("message", "As: 2 points");
});

test("the menu, board, rack, scores and buttons fit every common screen", async () => {
  await start({ name: "A name that is far too long for its card", seconds: "600" });
  await square("H8").click();
  await page.keyboard.type("cat\n");
  await page.locator("#history tr").nth(1).waitFor();
  await onEveryScreen(async (where) => {
    assert.deepEqual(await outOfSight("nav .quiet, #players .score, #clock, #board, #message, #rack .tile, #actions button"), [], where);
    const [menu, board] = [await page.locator("nav").boundingBox(), await page.locator("#board").boundingBox()];
    assert.ok(menu.y + menu.height <= board.y + 1 || menu.x >= board.x + board.width, `the board covers the menu ${where}`);
  });
});

test("the end of a game shows how the racks were settled, and no number is clipped", async () => {
  await start({ kinds: ["", ""] });
  for (let { game } = await api("state"); game.on_turn !== null; ) {
    await api("reveal", { turn: game.turn });
    const tiles = game.history.length < 16 && (await api("hint", { turn: game.turn })).find((hint) => hint.tiles.length > 0)?.tiles;
    ({ game } = await api("turn", { turn: game.turn, ...(tiles ? { tiles } : { pass: true }) }));
  }
  await shows("message", /^You: left with \S+ \(−\d+\)\. Computer: left with/);
  assert.deepEqual(await outOfSight("#history tr:nth-last-child(-n + 2) td"), []);
  await onEveryScreen(async (where) => {
    assert.deepEqual(await outOfSight("#message, #show-review"), [], where);
    const spare = await page.locator("#scroller").evaluate((list) => [list.scrollWidth - list.clientWidth, list.scrollHeight - list.clientHeight - list.scrollTop]);
    assert.ok(spare.every((pixels) => pixels <= 1), `the list of plays is ${spare} pixels short of its last total ${where}`);
  });
});
