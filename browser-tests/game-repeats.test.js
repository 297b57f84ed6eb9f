// Every question survives a double tap, a double click and a double Enter.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { api, centre, closed, file, game, looked, onRack, opened, page, pending, press, square, start, useGamePage } from "./game-support.js";

const RECORD = readFileSync(new URL("../game/tests/data/study.gcg", import.meta.url), "utf8");

useGamePage({ hasTouch: true, viewport: { width: 375, height: 667 } });

const position = () => game().then(({ turn, rack }) => ({ turn, rack }));
const control = (id) => page.locator(`#${id}`);

/** For each question, what leads up to it. It gives what to press. */
const QUESTIONS = {
  setup: () => control("new-game"),
  passing: () => control("pass"),
  swap: () => control("exchange"),
  hints: () => control("hint"),
  earlier: () => control("go-back"),
  unseen: () => control("show-unseen"),
  help: () => control("show-help"),
  study: () => control("show-study"),
  revealing: () => start({ kinds: ["", ""] }).then(() => control("reveal")),
  blank: () => onRack("blank").click().then(() => square("H8")),
  "play-on": async () => {
    await press("Study");
    await control("study-file").setInputFiles(file("club.gcg", RECORD));
    return control("study-play-on");
  },
};

/** Moves the dialog's most drastic button under the finger, as some screen would have it. */
const bringUnder = (id, [x, y]) =>
  control(id).evaluate(
    (box, [left, top]) => {
      const answer = box.querySelector(".choices button, #alphabet button, .primary, .buttons button");
      Object.assign(answer.style, { position: "fixed", left: `${left - 20}px`, top: `${top - 20}px`, width: "40px", height: "40px", zIndex: 9 });
      box.addEventListener("close", () => answer.removeAttribute("style"), { once: true });
    },
    [x, y],
  );

/** Both halves bear their own times, so that a slow computer does not make two taps of them. */
async function tap([x, y], timestamp) {
  const session = await page.context().newCDPSession(page);
  for (const [type, touchPoints] of [["touchStart", [{ x, y }]], ["touchEnd", []]]) await session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
}

async function fresh() {
  while (await page.locator("dialog[open]").count()) await page.keyboard.press("Escape");
  await start();
}

test("each dialog is among the questions that are tried", async () => {
  await start();
  const all = await page.locator("dialog").evaluateAll((boxes) => boxes.map(({ id }) => id));
  // The file chooser opens the one, and the other asks nothing.
  assert.deepEqual(all.filter((id) => !(id in QUESTIONS)).sort(), ["loading", "review"]);
});

for (const [id, leadUp] of Object.entries(QUESTIONS)) {
  test(`a double tap or a double Enter does not answer ${id}`, async () => {
    await fresh();
    const opener = await leadUp();
    await opener.scrollIntoViewIfNeeded();
    const [before, place] = [await position(), await centre(opener)];
    const now = Date.now() / 1000;
    await tap(place, now);
    await opened(id);
    await bringUnder(id, place);
    await tap(place, now + 0.2);
    await looked();
    assert.deepEqual([await position(), await pending(), await control(id).isVisible()], [before, 0, true]);

    await page.keyboard.press("Escape");
    await closed(id);
    await opener.press("Enter");
    await opened(id);
    await page.keyboard.press("Enter");
    await looked();
    assert.deepEqual([await position(), await pending()], [before, 0]);
  });
}

test("a double click or a double Enter on a hint lays the whole play, and no more", async () => {
  await fresh();
  const before = await position();
  const [{ tiles }] = await api("hint", { turn: before.turn });
  const hint = page.locator("#hint-list button").first();
  const overATile = async () => {
    const place = await centre(page.locator(`#board [data-row="${tiles[0].row}"][data-column="${tiles[0].column}"]`));
    await bringUnder("hints", place);
    await page.mouse.dblclick(...place);
  };
  for (const choose of [overATile, () => hint.press("Enter").then(() => page.keyboard.press("Enter"))]) {
    await press("Hint");
    await opened("hints");
    await choose();
    await looked();
    assert.deepEqual([await pending(), await position()], [tiles.length, before]);
    await press("Recall");
  }
});
