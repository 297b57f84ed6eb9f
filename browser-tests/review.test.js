// The review page, worked through as a marker would. Each test begins with the same marked class.

import assert from "node:assert/strict";
import { cpSync, existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { test } from "node:test";
import {
  context, fill, finish, folder, grade, grader, listed, newTab, open, page, read, results, sees, send, server, start, useClass, write,
} from "./review-class.js";

const HOSTILE = "<img src=x onerror=alert(1)>";
const code = (body, comment = "") => `// ${comment}\npub fn double(number: u32) -> u32 {\n    ${body}\n}\n`;
const TYPED = "# Typed by hand.\nformat = 1\n\n[[override]]  # after the meeting\nstudent = 'eve'\ndeduct = 0.25\nreason = 'Agreed'\n";

const FILES = {
  "assignment/Cargo.toml": `[package]\nname = "sample"\nversion = "0.1.0"\nedition = "2021"\n`,
  "assignment/src/lib.rs": code("number * 2"),
  "assignment/tests/all.rs": "#[test]\nfn three() { assert_eq!(sample::double(3), 6); }\n#[test]\nfn two() { assert_eq!(sample::double(2), 4); }\n",
  "course.toml": `format = 1
secret = "a-secret-for-tests"
assignment = "assignment"
late = { due = "2027-06-04 17:00", time_zone = "UTC" }
submissions = { roster = "roster.csv", times = "roster.csv" }
[[criterion]]
name = "Design"
marks = 2
levels = [{ marks = 2, text = "Clear" }, { marks = 1, text = "Muddled" }]
`,
  "roster.csv": `Username,Name,Section,Submitted
ada,Ada Quill,Monday,2027-06-01 12:00
ben,Ben O’Brien,Monday,2027-06-01 12:00
cyd,Cyd ${HOSTILE},Friday,2027-06-01 12:00
dot,Dot Lake,Friday,2027-06-20 12:00
eve,Eve Stone,Friday,2027-06-01 12:00
`,
  "overrides.toml": TYPED,
  "class/ada/lib.rs": code("number + 2", "Written by Ada QUILL"),
  "class/ben/lib.rs": code("2 + number"),
  "class/cyd/lib.rs": code("number + number", `</script>${HOSTILE}`),
  "class/dot/lib.rs": code("number << 1"),
  "class/eve/lib.rs": code("2 * number"),
};

useClass(FILES);

test("the queue is worked through by keyboard, and a restart in mid-review loses nothing", async () => {
  await sees("#student .item", "Lateness took it from 2 to 0");
  await page.keyboard.type("a2");
  await sees("#student h2", "Ada Quill");
  await sees("#student .card", "Test 1");
  await sees("#code", "number + 2");
  await page.keyboard.press("1");
  await sees("#student h2", "Ben");

  await fill("c", { text: "Half typed" });
  await server.stop("SIGKILL");
  await page.keyboard.press("Enter");
  await sees("dialog[open] [role=alert]", "The review has stopped");
  const oldTab = page;
  await start("out", "--port", server.port, "--marker", "Ann");
  await sees("#student h2", "Ben");
  assert.equal((await listed()).length, 3);
  await send(oldTab);
  await sees("#student .decision", "Half typed");

  // What was done before the restart can still be undone.
  await page.keyboard.press("u");
  await sees("#student h2", "Ada Quill");
  await sees("#student .item", "Design is not marked yet");
  await page.keyboard.type("2222");
  await sees("#student", "Nothing here needs a person");

  const all = await finish();
  assert.deepEqual(Object.values(all).map((one) => [one.total, one.provisional]), [3, 3, 4, 0, 3.75].map((total) => [total, false]));
  assert.match(read("out/feedback/ben.html"), /Half typed/);
  assert.match(read("out/grades.csv"), /^eve,.*,graded,3\.75,/m);
  assert.ok(read("overrides.toml").replace(/assignment = .*\n/, "").startsWith(TYPED));
  assert.match(read("overrides.toml"), /reason = "Muddled"\nsubmission = "\S+"\nby = "Ann"\nat = "20.*Z"\nwithdrawn = /);
});

test("a closed item stays closed until the work changes", async () => {
  await page.keyboard.press("a");
  await sees("#student .decision", "Closed: Lateness");
  grade();
  assert.deepEqual([results().dot.closed.length, results().dot.review.length], [1, 1]);
  write("class/dot/lib.rs", FILES["class/eve/lib.rs"]);
  grade();
  await sees("#code", "2 * number");
  await sees("#student .item", "Lateness took it");
});

test("one decision serves all who fail in the same way, and can be undone", async () => {
  await open("Ben o'brien");
  await fill("m", { marks: "9", scope: /same way \(2 students/, reason: "Nearly." });
  await page.keyboard.press("Enter");
  await sees("dialog[open] [role=alert]", "9 is more than the 1");
  await page.fill("dialog[open] [name=marks]", "0,5");
  await send();
  await open("Ada");
  await sees("#student .total", "1.5");
  await sees("#saved", "up to date");
  assert.deepEqual(["ada", "ben", "cyd"].map((id) => results()[id].total), [1.5, 1.5, 2]);
  await page.getByText("History of the mark").click();
  await sees(".history", "1.5");
  await page.getByRole("button", { name: "Undo for all" }).click();
  await sees("#student summary", "1 withdrawn");
  assert.equal((await finish()).ben.total, 1);
});

test("a key that comes straight after a dialog has closed goes to the page", async () => {
  await fill("c", { text: "Not this.", deduct: "1" });
  const focused = await page.evaluate(async () => {
    document.querySelector("dialog[open]").close();
    // No frame is drawn before the keys come.
    await Promise.resolve();
    for (const key of ["Enter", "/"]) document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
    return document.activeElement.id;
  });
  assert.equal(focused, "search");
  await page.keyboard.press("Escape");
  // This waits its turn behind any saving.
  await open("Ada");
  await finish();
  assert.equal(read("overrides.toml"), TYPED);
});

test("a slow answer about the last student does not bring them back after a decision", async () => {
  await page.keyboard.press("1");
  await sees("#saved", "Marked Design");
  await fill("x", { reason: "Agreed." });
  let hold;
  const held = new Promise((resolve) => (hold = resolve));
  await page.route("**/api/students/*", hold, { times: 1 });
  write("overrides.toml", read("overrides.toml").replace("Agreed", "Agreed with Eve"));
  const slow = await held;
  await page.keyboard.press("Enter");
  await page.waitForResponse("**/api/status*").then(() => page.waitForResponse("**/api/status*"));
  await slow.continue();
  await page.locator("dialog[open]").waitFor({ state: "detached" });
  await sees("#saved", "up to date");
  await page.waitForResponse("**/api/status*");
  assert.match(await page.locator("#student h2").textContent(), /Ada Quill/);
});

test("a saved comment is used again, and changes for all who have it", async () => {
  await open("Ada");
  await page.locator("#code [data-line='3']").click();
  await page.keyboard.type(`Doubling is not adding. ${HOSTILE}`);
  await page.fill("dialog[open] [name=deduct]", "0.5");
  await send();
  await sees("#code [data-line='3'] + .comment", HOSTILE);

  await open("Ben");
  await fill("c", { text: "adding" });
  await page.keyboard.press("ArrowDown");
  await send();
  await sees("#student .total", "0.5");
  await page.keyboard.press("c");
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.locator("dialog[open] :focus").press(key);
  await sees("dialog[open]", "2 students");
  await page.fill("dialog[open] [name=text]", "Multiply.");
  await page.fill("dialog[open] [name=deduct]", "0.25");
  await send();

  // Tab leads to the deduction, though a saved comment matches.
  await open("Cyd");
  await fill("c", { text: "Multiply." });
  await page.keyboard.press("Tab");
  await page.keyboard.type("1");
  await send();
  const { ada, ben, cyd } = await finish();
  assert.deepEqual([cyd.comments[0].deduct, cyd.total], [1, 1]);
  assert.deepEqual(ada.comments, [{ text: "Multiply.", file: "lib.rs", line: 3, deduct: 0.25 }]);
  assert.deepEqual([ada.total, ben.total], [0.75, 0.75]);
});

test("two tabs that decide one thing make a conflict, and neither is lost", async () => {
  await open("Eve");
  const other = await newTab();
  await other.fill("#marker", "Bo");
  await other.keyboard.press("Enter");
  await fill("m", { what: /Set the total/, marks: "3", reason: "Good." }, other);
  await fill("m", { what: /Set the total/, marks: "4", reason: "Perfect." });
  await send();
  await send(other);
  await sees("#student .item", "These decisions disagree");
  assert.equal(await page.locator(".decision.conflict").count(), 2);
  assert.deepEqual(await page.locator(".decision.conflict button").allTextContents(), ["Keep this one", "Keep this one"]);
  await page.locator(".decision.conflict", { hasText: "Bo," }).getByRole("button", { name: "Keep this one" }).click();
  await sees("#student .total", /^3\s/, other);
  assert.match(read("overrides.toml"), /reason = "Good."\nsubmission = "\S+"\nby = "Ann"/);

  // One that is in sight is simply replaced.
  await fill("m", { what: /Set the total/, marks: "3.5", reason: "Both." }, other);
  await send(other);
  await page.keyboard.press("u");
  await sees("#saved", "Not undone, because it has been changed since");
  const { eve } = await finish();
  assert.deepEqual([eve.total, eve.provisional], [3.5, false]);
  assert.match(read("overrides.toml"), /Perfect\./);
});

test("a decision about work that a grade has just replaced waits for a person", async () => {
  await open("Ada");
  await fill("m", { marks: "0.5", reason: "Nearly." });
  write("class/ada/lib.rs", FILES["class/ben/lib.rs"]);
  grade();
  await send();
  await sees(".decision.waiting", "Test 1 is set to 0.5");
  await sees("#student .total", /^1\s/);
  await page.getByRole("button", { name: "Confirm for this work" }).click();
  await sees("#student .total", "1.5");
});

test("a slip in the file is shown, and nothing is written over it", async () => {
  write("overrides.toml", `${TYPED}oops`);
  await sees("#problem", "overrides.toml, line 8");
  await page.keyboard.press("1");
  await sees("#saved", "line 8");
  assert.equal(read("overrides.toml"), `${TYPED}oops`);
  write("overrides.toml", TYPED.replace("eve", "dot"));
  await sees("#student .decision", "0.25 is deducted");
  await page.locator("#problem").waitFor({ state: "hidden" });
});

test("a marker with a copy sees no names, takes a part of the class, and is merged", async () => {
  await server.stop();
  cpSync(join(folder, "out"), join(folder, "copy"), { recursive: true });
  const sent = [];
  context.on("response", (answer) => answer.url().includes("/api/") && sent.push(answer.text().catch(() => "")));
  await start("copy", "--port", "0", "--marker", "Bo", "--hide-names", "--section", "monday");
  assert.match((await listed()).join(), /^Student \w{6},Student \w{6}$/);
  for (const share of ["1/2", "2/2"]) {
    await page.selectOption("#share", share);
    await sees("#count", "1 student, 1 to look at");
    await page.keyboard.press("2");
    await sees("#student", "Nothing here needs a person");
  }
  await server.stop();
  const all = (await Promise.all(sent)).join();
  assert.match(all, /Written by \*\*\* \*\*\*</);
  assert.doesNotMatch(all, /\b(ada|quill|ben|brien)\b/i);

  assert.equal(read("overrides.toml"), TYPED);
  assert.match(String(grader("merge", "out", "copy")), /2 new decisions/);
  assert.deepEqual([results().ada.total, results().ben.total, results().eve.total], [3, 3, 1.75]);
});

test("a search opens its match, and what is left to do names its student", async () => {
  await page.fill("#search", "e");
  await sees("#count", "1 student");
  await sees("#student h2", "Eve Stone");
  await page.keyboard.press("Enter");
  await page.keyboard.press("a");
  await sees("#saved", "Still to do for Eve Stone");
  await page.check("#hide-names");
  assert.equal(await page.locator("#saved").textContent(), "");
});

test("names and code stay text, on a phone too", async () => {
  await page.setViewportSize({ width: 360, height: 640 });
  await open("Cyd");
  await sees("#student h2", HOSTILE);
  await sees("#code", `</script>${HOSTILE}`);
  assert.equal(await page.locator("img").count(), 0);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
});

test("neither another user nor another page can read or change marks", async () => {
  const api = `http://127.0.0.1:${server.port}/api`;
  const body = JSON.stringify({ by: "Mallory", add: [{ student: "*", total: 4, reason: "x" }] });
  assert.equal((await fetch(`${api}/class`)).status, 401);
  assert.equal((await fetch(`${api}/decide`, { method: "POST", headers: { "Content-Type": "application/json" }, body })).status, 401);
  assert.equal((await fetch(`http://127.0.0.1:${server.port}/assets/demo/unfinished/tile.rs`)).status, 404);

  const site = createServer((_, answer) => answer.end("<p>Another site</p>")).listen(0, "127.0.0.1");
  try {
    const tab = await context.newPage();
    await tab.goto(`http://127.0.0.1:${site.address().port}/`);
    const got = await tab.evaluate(async ([api, body]) => {
      await fetch(`${api}/decide`, { method: "POST", mode: "no-cors", credentials: "include", body });
      return [localStorage.length, await fetch(`${api}/class`, { credentials: "include" }).then(() => "read", () => "refused")];
    }, [api, body]);
    assert.deepEqual(got, [0, "refused"]);
  } finally {
    site.close();
    site.closeAllConnections();
  }
  assert.equal(read("overrides.toml"), TYPED);
  assert.ok(!page.url().includes("key") && !existsSync(join(folder, "out/open-review.html")));
});
