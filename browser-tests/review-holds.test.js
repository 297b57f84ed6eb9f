// Held marks, groups, and the decisions of two markers, on the review page.

import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { fill, finish, folder, grade, grader, listed, open, page, read, sees, send, server, start, useClass, write } from "./review-class.js";

const code = (body) => `pub fn double(number: u32) -> u32 {\n    ${body}\n}\n`;
const NEEDS_A_HELPER = { "src/lib.rs": `mod helper;\n${code("helper::twice(number)")}`, "src/helper.rs": "pub fn twice(number: u32) -> u32 { number * 2 }\n" };
const workOf = (id, files) => Object.fromEntries(Object.entries(files).map(([name, text]) => [`class/${id}/${name}`, text]));

useClass({
  "assignment/Cargo.toml": `[package]\nname = "sample"\nversion = "0.1.0"\nedition = "2021"\n`,
  "assignment/assignment.toml": 'format = 1\nsubmit = ["src/lib.rs"]\n[[test]]\ntitle = "Doubles"\nmarks = 10\ncases = ["three"]\n',
  "assignment/src/lib.rs": code("number * 2"),
  "assignment/tests/all.rs": "#[test]\nfn three() { assert_eq!(sample::double(3), 6); }\n",
  "course.toml": 'format = 1\nsecret = "a-secret-for-tests"\nassignment = "assignment"\nsubmissions = { roster = "roster.csv" }\n',
  "roster.csv": "ID,Name,Group\nada,Ada Quill,\nben,Ben Elm,\nyan,Yan Fir,\nzed,Zed Oak,\ns1,Cyd Ash,Team 1\ns2,Dot Yew,Team 1\n",
  "overrides.toml": "format = 1\n",
  "class/ada/lib.rs": code("number + number"),
  "class/ben/lib.rs": code("number +"),
  "class/team-1/lib.rs": code("2 * number"),
  ...workOf("yan", NEEDS_A_HELPER),
  ...workOf("zed", NEEDS_A_HELPER),
});

const marks = (...rows) => rows.map((row) => [row.total, row.provisional]);

async function become(marker) {
  await page.fill("#marker", marker);
  await page.keyboard.press("Enter");
}

async function decide(key, fields) {
  await fill(key, fields);
  await send();
}

test("held marks lead the queue and say why, and one key settles one or all", async () => {
  assert.deepEqual((await listed()).slice(0, 2), ["Yan Fir (yan)", "Zed Oak (zed)"]);
  await sees("#count", "2 held");
  await sees("#student h3", "Why the mark is held");
  await sees("#student .item.held", /helper\.rs.*Settle for all 2/);
  await page.keyboard.press("a");
  await sees("#count", "1 held");
  await page.keyboard.type("us");
  await sees("#saved", "Settled the hold for all 2 who had it");
  const { yan, zed } = await finish();
  assert.deepEqual(marks(yan, zed), [[0, false], [0, false]]);
});

test("a student who moves down the queue takes nobody's turn", async () => {
  write("class/ada/lib.rs", code("number -"));
  grade();
  await sees("#count", "4 students");
  await page.keyboard.press("j");
  await sees("#student h2", "Zed");
  await page.keyboard.press("k");
  await sees("#student h2", "Yan");
  await page.keyboard.type("x\n");
  await sees("#count", "1 held");
  assert.deepEqual([(await listed())[0], await page.textContent("#student h2")], ["Zed Oak (zed)", "Yan Fir (yan)"]);
  await page.keyboard.press("a");
  await sees("#saved", "Accepted the mark for Yan");
  await sees("#count", "3 students");
  assert.equal(await page.textContent("#student h2"), "Zed Oak (zed)");
});

test("a decision about earlier work holds the mark until it is confirmed or dropped", async () => {
  await open("Ada");
  await decide("m", { what: /Set the total/, marks: "9", reason: "Agreed." });
  write("class/ada/lib.rs", code("number"));
  grade();
  await sees("#student .item.held", "It would raise the total from 0 to 9.");
  await sees("#student .tag", "held, not final");
  await page.keyboard.press("y");
  await sees("#student .total", /^9\s/);
  await page.keyboard.type("ud");
  await sees("#saved", "Dropped the earlier decision for Ada");
  assert.deepEqual(marks((await finish()).ada), [[0, false]]);
});

test("a decision is for a whole group, or for the one member that it names", async () => {
  await open("Dot");
  await decide("m", { what: /Set the total/, marks: "8", reason: "For both." });
  await decide("m", { what: /Set the deduction/, marks: "1", scope: /Only Dot/, reason: "Missed the meetings." });
  await decide("m", { what: /Set the total/, marks: "7", scope: /Only Cyd/, reason: "Cyd's own." });
  // Cyd now has the group's row, and what is decided there is still for Cyd alone.
  await sees("#student .total", /^7\s/);
  await decide("m", { what: /Set the total/, marks: "6", reason: "Cyd's own, corrected." });
  await decide("m", { what: /Set the total/, marks: "5", scope: /whole group/, reason: "For both, corrected." });
  const rows = Object.values(await finish()).filter((row) => row.id.startsWith("team-1"));
  assert.deepEqual(rows.map((row) => [row.name, row.total, row.provisional]), [["Cyd Ash", 6, false], ["Dot Yew", 5, false]]);
  grader("appeal", "out", "s1", "--out", "cyd.html");
  assert.doesNotMatch(read("cyd.html"), /meetings/);
});

test("undo over another marker's decision brings it back as theirs", async () => {
  await open("Ada");
  await decide("m", { what: /Set the total/, marks: "9", reason: "Ann's." });
  await become("Bo");
  await decide("m", { what: /Set the total/, marks: "8", reason: "Bo's." });
  await page.keyboard.press("u");
  await sees(".decision.applied", /Ann's\.Ann, .*restored by Bo/);
  await page.keyboard.press("u");
  await sees("#saved", "You have nothing to undo");
  assert.deepEqual(marks((await finish()).ada), [[9, false]]);
});

test("a comment on two lines is charged once, and two costs for it are a conflict", async () => {
  await open("Ada");
  await decide("l", { text: "Multiply.", deduct: "1" });
  await decide("l", { text: "Multiply.", deduct: "1", line: "2" });
  assert.deepEqual(await page.locator(".decision .what").allTextContents(), [
    "A comment on lib.rs, line 1, which costs 1: Multiply.",
    "A comment on lib.rs, line 2: Multiply.",
  ]);
  await become("Bo");
  await decide("l", { text: "Multiply.", deduct: "2", line: "3" });
  await sees("#student .item", "These decisions disagree");
  await page.locator(".decision.conflict", { hasText: "Bo," }).getByRole("button", { name: "Keep this one" }).click();
  await sees("#student .total", /^8\s/);
  assert.deepEqual(marks((await finish()).ada), [[8, false]]);
});

test("a grade on a marker's copy in mid-review leaves her decisions hers", async () => {
  await server.stop();
  cpSync(join(folder, "out"), join(folder, "copy"), { recursive: true });
  await start("copy", "--port", "0", "--marker", "Bo");
  await open("Ada");
  await decide("c", { text: "Before." });
  write("class/ben/lib.rs", code("number << 1"));
  grader("grade", "class", "--out", "copy");
  await page.keyboard.press("Escape");
  await sees("#count", "2 students");
  await sees("#student .decision", "Before.");
  await decide("c", { text: "After." });
  assert.equal(await server.stop(), 0);
  assert.equal(read("overrides.toml"), "format = 1\n");
  assert.match(String(grader("merge", "out", "copy")), /2 new decisions, and 0 withdrawn\. Also 2 saved comments/);
  assert.match(read("out/feedback/ada.txt"), /Before\./);
  assert.match(read("out/feedback/ada.txt"), /After\./);
});
