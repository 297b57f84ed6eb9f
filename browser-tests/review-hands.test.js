// The review page under quick hands, and with more than one marker at one browser.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { context, fill, finish, folder, grade, grader, listed, open, page, read, sees, send, server, start, useClass, write } from "./review-class.js";

const code = (body) => `pub fn double(number: u32) -> u32 {\n    ${body}\n}\n`;
const NO_DECISIONS = "format = 1\n";

useClass({
  "assignment/Cargo.toml": `[package]\nname = "sample"\nversion = "0.1.0"\nedition = "2021"\n`,
  "assignment/src/lib.rs": code("number * 2"),
  "assignment/tests/all.rs": "#[test]\nfn three() { assert_eq!(sample::double(3), 6); }\n",
  "course.toml": `format = 1
secret = "a-secret-for-tests"
assignment = "assignment"
submissions = { roster = "roster.csv" }
[[criterion]]
name = "Report"
marks = 10
[[criterion]]
name = "Design"
marks = 4
levels = [{ marks = 4, text = "Clear" }, { marks = 3, text = "Fair" }, { marks = 2, text = "Muddled" }]
`,
  "roster.csv": "Username,Name\nada,Ada Quill\nben,Ben Long\ncyd,Cyd Núñez\ned,Ed Away\n",
  "overrides.toml": NO_DECISIONS,
  "class/ada/lib.rs": code("number + number"),
  "class/ben/lib.rs": code("2 * number"),
  "class/cyd/lib.rs": code("number << 1"),
});

/** Ends the review, and gives each student's marks for the two criteria. */
const criteria = async () => Object.values(await finish()).map((one) => one.criteria.map(({ marks }) => marks));
const UNMARKED = [null, null];

/** Makes each save so slow that the keys which follow it have to wait. */
const slowDown = () => page.route("**/api/decide*", (route) => setTimeout(() => route.continue().catch(() => {}), 150));

for (const [pace, delay] of [["ahead of the page", 0], ["slowly", 200]]) {
  test(`a mark that is typed ${pace} is one mark, for one student`, async () => {
    if (!delay) await slowDown();
    await page.keyboard.type("10\n3" + "7.5\n2.5\n", { delay });
    await sees("#saved", "Marked Design 2.5 for Ben Long");
    await sees("#student h2", "Cyd");
    assert.deepEqual(await criteria(), [[10, 3], [7.5, 2.5], UNMARKED]);
  });
}

test("a level's key is its mark, and another digit is only the start of one", async () => {
  await page.keyboard.type("5\n");
  await page.locator(".levels kbd").first().waitFor();
  assert.deepEqual(await page.locator(".levels button").allTextContents(), ["4: Clear 4", "3: Fair 3", "2: Muddled 2"]);
  await page.keyboard.press("1");
  await sees("dialog[open]", "2: Muddled");
  await page.keyboard.press("Escape");
  await page.keyboard.press("3");
  await sees("#student h2", "Ben");
  assert.deepEqual((await finish()).ada.criteria[1], { name: "Design", marks: 3, max: 4, reason: "Fair" });
});

test("a level that was only the start of a mark is not left behind", async () => {
  await page.keyboard.type("5\n3.5");
  await sees("dialog[open]", "Ada Quill");
  await page.keyboard.press("Escape");
  await sees("#student .card", /Design\s*– \/ 4/);
  await page.keyboard.type("3.5\n");
  await sees("#saved", "Marked Design 3.5 for Ada");
  await page.keyboard.press("u");
  await sees("#saved", "Undone: Marked Design 3.5");
  assert.deepEqual(await criteria(), [[5, null], UNMARKED, UNMARKED]);
});

test("a double click decides once, and the status names the student", async () => {
  await page.keyboard.type("5\nj5\nk");
  await sees("#saved", "for Ben");
  await sees("#student h2", "Ada");
  const clickTwice = async (name, next) => {
    const box = await page.getByRole("button", { name }).boundingBox();
    await page.mouse.click(box.x + 9, box.y + 9);
    await sees("#student h2", next);
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  };
  await clickTwice("4: Clear", "Ben");
  await sees("#saved", "Marked Design 4 for Ada Quill");
  await page.selectOption("#show", "all");
  await sees("#student h2", "Ada");
  await clickTwice("Accept", "Ben");
  await sees("#saved", "There was nothing to close for Ada Quill");

  // Two clicks that both come before the page has been drawn again.
  await page.getByRole("button", { name: "3: Fair" }).evaluate((level) => [level.click(), level.click()]);
  await sees("#student h2", "Cyd");
  await page.getByRole("button", { name: "Undo u" }).dblclick();
  await sees("#saved", "Undone: Marked Design 3 for Ben");
  assert.deepEqual(await criteria(), [[5, 4], [5, null], UNMARKED]);
});

test("a key that asks for a dialog always gets one, so what is typed next undoes nothing", async () => {
  await slowDown();
  for (const key of [..."5\nlunusual use", "Tab", ..."0.5", "Tab", ..."2\n"]) await page.keyboard.press(key);
  await sees("#code [data-line='2'] + .comment", "unusual use −0.5");
  await page.keyboard.type("xunusual use");
  await sees("dialog[open]", "Ada Quill (ada) has no item that can be closed");
  await send();
  await page.keyboard.type("/nobody\n");
  await sees("#student", "Nobody matches");
  await page.keyboard.type("cunusual use");
  await sees("dialog[open]", "No student is open");
  const { ada } = await finish();
  assert.deepEqual([ada.total, ada.comments.length], [5.5, 1]);
});

test("keys after a dialog are kept if it was saved, and dropped if it was not", async () => {
  await slowDown();
  await page.keyboard.type("cGood.\nj");
  await sees("#student h2", "Ben");
  // A total needs a reason.
  await fill("m", { what: /Set the total/, marks: "3" });
  await page.keyboard.type("\nj9\n");
  await sees("dialog[open] [role=alert]", "needs a reason");
  assert.equal(await page.inputValue("dialog[open] [name=marks]"), "3");
  for (const [marks, problem] of [["1.23456789", "at most 6 decimal places"], ["99999", "more than the 15"], ["1e1", "as a number"]]) {
    await page.fill("dialog[open] [name=marks]", marks);
    await page.keyboard.press("Enter");
    await sees("dialog[open] [role=alert]", problem);
  }
  assert.deepEqual(await criteria(), [UNMARKED, UNMARKED, UNMARKED]);
});

test("Escape ends a search, which finds who handed in nothing too", async () => {
  await page.keyboard.press("j");
  for (const [typed, found] of [["/Ed", "Ed Away handed in nothing"], ["/Cyd", "Cyd Núñez"]]) {
    await sees("#student h2", "Ben");
    await page.keyboard.type(typed);
    await sees("#student", found);
    await page.keyboard.press("Escape");
    await sees("#count", "3 students");
  }
  await sees("#student h2", "Ben");
  await open("Cyd");
  await page.keyboard.press("Escape");
  await sees("#count", "3 students");
  assert.deepEqual([await page.inputValue("#search"), await page.textContent("#student h2")], ["", "Cyd Núñez (cyd)"]);
});

test("undo after a key that changed nothing goes back, and undoes nothing else", async () => {
  await page.selectOption("#show", "all");
  await page.keyboard.type("5\n4k");
  for (const key of "asyd") {
    await page.keyboard.type(`${key}u`);
    await sees("#saved", "Went back, with nothing to undo");
    await sees("#student h2", "Ada");
  }
  assert.deepEqual(await criteria(), [[5, 4], UNMARKED, UNMARKED]);
});

test("a review after a marker's copy, in the same browser, is your own", async () => {
  const { port } = server;
  await server.stop();
  cpSync(join(folder, "out"), join(folder, "copy"), { recursive: true });
  await start("copy", "--port", port, "--marker", "Bo");
  await page.keyboard.type("5\n");
  await sees("#saved", "Marked Report 5");
  await server.stop();
  grader("merge", "out", "copy");

  const bosTab = page;
  await start("out", "--port", port);
  await sees("#saved", "You are marking as you, and no longer as Bo", bosTab);
  for (const tab of [page, bosTab]) {
    await tab.waitForFunction(() => document.querySelector("#student h2") && document.querySelector("#marker").value === "you");
    await tab.keyboard.press("u");
    await sees("#saved", "You have nothing to undo", tab);
  }
  await page.keyboard.press("4");
  await sees("#saved", "Marked Design 4");
  assert.deepEqual((await criteria())[0], [5, 4]);
  assert.deepEqual(read("overrides.toml").match(/^by = .*/gm), ['by = "Bo"', 'by = "you"']);
});

test("hidden names are in nothing that the server sends, and decisions still land", async () => {
  write("class/cyd/lib.rs", `mod cyd_nunez;\n${code("cyd_nunez::twice(number)")}`);
  write("class/cyd/cyd_nunez.rs", "// Nunez, with help from ed away. A long way round.\npub fn twice(number: u32) -> u32 {\n    number * 2\n}\n");
  await server.stop();
  grade();
  write("overrides.toml", `${NO_DECISIONS}[[comment]]\nname = "ask-quill"\ntext = "Ask Quill."\n[[override]]\nstudent = "cyd"\nsaved_comment = "ask-quill"\nfile = "cyd_nunez.rs"\nline = 2\n`);
  const sent = [];
  context.on("response", (answer) => answer.url().includes("/api/") && sent.push(answer.text().catch(() => "")));
  await start("out", "--port", "0", "--hide-names");
  for (let left = (await listed()).length; left && !(await page.textContent("#code")).includes("twice"); left--) {
    const before = await page.textContent("#student h2");
    await page.keyboard.press("j");
    await page.locator("#student h2", { hasNotText: before }).waitFor();
  }
  await sees("#code", "// ***, with help from *** ***. A long way round.");
  await sees("#code [data-line='2'] + .comment", "Ask ***.");
  await page.locator("#code [data-file='***.rs'][data-line='3']").click();
  await page.getByRole("dialog").getByRole("button", { name: "Change" }).click();
  await page.fill("dialog[open] [name=deduct]", "0.5");
  await send();
  await page.keyboard.type("lTidy.\n");
  await sees("#code .comment", "Tidy.");
  await page.getByText("History of the mark").click();
  await sees(".history", "first marked");

  const { cyd } = await finish();
  assert.doesNotMatch((await Promise.all(sent)).join(), /\bada\b|quill|cyd|n[uú][nñ]ez|away/i);
  assert.deepEqual(cyd.comments.map(Object.values), [["Ask Quill.", "cyd_nunez.rs", 2, 0.5], ["Tidy.", "cyd_nunez.rs", 3, 0]]);
});
