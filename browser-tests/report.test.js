// The class report and the students' pages, as the grader writes them for the demo class.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { binary, launch, openPage } from "./support.js";

const HOSTILE_ID = `Zoë "><img src=x onerror=alert(1)>`;
const HOSTILE_COMMENT = "// </script><script>alert(2)</script><img src=x onerror=alert(3)>";

const LONG = "a_long_name_".repeat(8);
const PAIR = ["Siobhán O’Brien (compares-sets)", "Łukasz Żółć (renamed-copy)"];

const COURSE = `format = 1
secret = "a-secret-for-tests"
[late]
due = "2027-06-04 17:00"
time_zone = "Europe/London"
extensions = { right-by-counting = "2027-06-08 17:00" }
[submissions]
roster = "roster.csv"
times = "times.csv"
overrides = "overrides.toml"
`;
/** Folders with nothing in them take no time to mark, and fill the table to several sheets. */
const EMPTY = Array.from({ length: 70 }, (_, number) => `empty-${number}`);
const ROSTER = `Username,Name
compares-sets,Siobhán O’Brien
renamed-copy,Łukasz Żółć
unfinished,${LONG}
away,Ed Away
${["misses-long-words", "right-by-counting", "right-by-sorting", "type-error", "untouched", ...EMPTY].join(",\n")},
`;
const TIMES = "id,time\nright-by-counting,2027-06-07 12:00\nright-by-sorting,2027-06-20 12:00\n";

const OVERRIDES = `format = 1
[[override]]
student = "misses-long-words"
comment = "${LONG} <img src=x>"
file = "scrabble.rs"
line = 35
deduct = 0.5
[[override]]
student = "misses-long-words"
cap = 10
reason = "${LONG}"
`;

const out = mkdtempSync(join(tmpdir(), "report-test-"));
let browser, page, errors;

before(async () => {
  const grader = binary("grader");
  const samples = join(out, "sample-class");
  const hostile = join(samples, HOSTILE_ID);
  cpSync(fileURLToPath(new URL("../grader/assets/demo/right-by-sorting", import.meta.url)), hostile, { recursive: true });
  appendFileSync(join(hostile, "scrabble.rs"), `${HOSTILE_COMMENT}\n`);
  for (const id of [...EMPTY, "misses-long-words", "no-build"]) mkdirSync(join(samples, id));
  writeFileSync(join(samples, "misses-long-words", `${LONG}.txt`), "An extra file.");
  cpSync(join(hostile, "tile.rs"), join(samples, "no-build", "tile.rs"));
  writeFileSync(join(out, "course.toml"), COURSE);
  writeFileSync(join(out, "overrides.toml"), OVERRIDES);
  writeFileSync(join(out, "roster.csv"), ROSTER);
  writeFileSync(join(out, "times.csv"), TIMES);
  execFileSync(grader, ["demo", "--out", out], { cwd: out, stdio: "pipe" });
  browser = await launch();
  ({ page, errors } = await openPage(browser, "about:blank"));
  page.on("dialog", (dialog) => {
    errors.push(`A dialog opened: ${dialog.message()}`);
    return dialog.dismiss();
  });
});

after(async () => {
  await browser?.close();
  rmSync(out, { recursive: true, force: true });
});

/** A test that starts at the report, and fails on any error in the browser. */
function reportTest(name, body) {
  test(name, async () => {
    errors.length = 0;
    await page.setViewportSize({ width: 1200, height: 800 });
    // Going to the same address again would keep the last test's search.
    await page.goto("about:blank");
    await open("report.html");
    await body();
    assert.deepEqual(errors, []);
  });
}

const open = (name) => page.goto(pathToFileURL(join(out, name)).href);
const students = () => page.locator("#table tbody tr:visible th").allTextContents();

async function openStudent(name) {
  await page.locator("#table").getByRole("link", { name, exact: true }).click();
  await page.waitForURL(/\/feedback\//);
}

reportTest("the keyboard sorts the table both ways", async () => {
  const totals = async () => (await page.locator("#table tbody td.number:nth-child(2)").allTextContents()).map(Number);
  const sortedHeading = page.locator("#table th[aria-sort]");
  const ascending = (await totals()).sort((one, other) => one - other);
  assert.notDeepEqual(await totals(), ascending);

  await page.getByRole("button", { name: "Student" }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.deepEqual(await totals(), ascending);
  assert.equal(await sortedHeading.getAttribute("aria-sort"), "ascending");

  await page.keyboard.press("Space");
  assert.deepEqual(await totals(), ascending.toReversed());
  assert.equal(await sortedHeading.getAttribute("aria-sort"), "descending");

  await page.getByRole("button", { name: "Student" }).press("Enter");
  const names = await students();
  assert.deepEqual([names[0], names.at(-1)], [`${LONG} (unfinished)`, HOSTILE_ID]);
  assert.deepEqual(await sortedHeading.allTextContents(), ["Student"]);
});

reportTest("search finds names and statuses, whatever their case and accents", async () => {
  const everyone = await students();
  for (const [words, expected] of [
    ["RIGHT counting", ["right-by-counting"]],
    ["partly", ["type-error"]],
    ["zoe", [HOSTILE_ID]],
    ["O'Brien", [PAIR[0]]],
    ["Zolc, Lukasz", [PAIR[1]]],
    ["no-such-student", []],
    ["", everyone],
  ]) {
    await page.getByRole("searchbox").fill(words);
    assert.deepEqual(await students(), expected);
    assert.equal(await page.getByRole("status").textContent(), `${expected.length} of ${everyone.length}`);
  }
});

reportTest("a search for a name finds who handed in nothing, and no status", async () => {
  await page.getByRole("searchbox").fill("Ed");
  assert.deepEqual(await students(), ["Ed Away"]);
  assert.match(await page.getByRole("status").textContent(), /^0 of \d+, and 1 who handed in nothing$/);
});

reportTest("each pair stands under the heading of its own group, and leads to both students", async () => {
  const groups = await page.locator(".group").evaluateAll((all) =>
    all.map((group) => [group.querySelector("h3").textContent, [...group.querySelectorAll(":scope > .pair summary strong")].map((name) => name.textContent)]));
  assert.ok(groups.some(([, names]) => names.length));
  for (const [heading, names] of groups) assert.deepEqual(names.filter((name) => !heading.includes(name)), []);
  assert.equal(await page.locator(".pair").count(), await page.locator(".group .pair").count());
  const members = page.locator(".pair .members", { hasText: "right-by-sorting" }).filter({ hasText: "Zoë" });
  assert.match(await members.textContent(), /right-by-sortingHanded in 2027-06-20 12:00:00 BST/);
  assert.equal(await members.locator("a[href^='feedback/']").count(), 2);
});

reportTest("on a phone, a compiler's error wraps and no line of a pair is lower than its number", async () => {
  await page.setViewportSize({ width: 360, height: 844 });
  await page.locator("#review-list").getByRole("link", { name: PAIR.join(", ") }).click();
  const heights = await page.locator(".pair[open] td[data-line]").evaluateAll((cells) => cells.map((cell) => cell.offsetHeight));
  assert.ok(heights.length > 20 && Math.min(...heights) > 12);
  await open("feedback/type-error.html");
  assert.equal(await page.locator(".diagnostic").first().evaluate((error) => error.scrollWidth - error.clientWidth), 0);
});

reportTest("a student's page has their total, and a finding leads to its line", async () => {
  const name = "misses-long-words";
  const total = await page.locator("#table tr", { hasText: name }).locator("td:nth-child(2)").textContent();
  await openStudent(name);
  assert.equal(await page.locator("h1").textContent(), name);
  assert.equal(parseFloat(await page.locator(".total").textContent()), Number(total));

  const finding = page.getByRole("link", { name: /\.rs, line \d+$/ }).last();
  const [, number] = (await finding.textContent()).match(/(\d+)$/);
  await finding.click();
  const line = page.locator(".listing > :target");
  assert.equal(await line.getAttribute("data-line"), number);
  const box = await line.boundingBox();
  assert.ok(box.y > -1 && box.y < page.viewportSize().height, "the line is on the screen");
});

reportTest("an overridden page adds up, and a comment leads to its line", async () => {
  await openStudent("misses-long-words");
  const marks = (await page.locator(".sum tbody .number").allTextContents()).map((text) => parseFloat(text.replace("−", "-")));
  assert.equal(marks.reduce((sum, one) => sum + one).toFixed(2), "10.00");
  await page.getByRole("link", { name: "scrabble.rs, line 35" }).click();
  assert.ok((await page.locator(".listing > :target + .personal").textContent()).includes(`${LONG} <img src=x>`));
});

reportTest("Back keeps the search and the order", async () => {
  await page.getByRole("searchbox").fill("right-by");
  await page.getByRole("button", { name: "Total" }).click();
  const expected = ["right-by-sorting", "right-by-counting"];
  assert.deepEqual(await students(), expected);
  await page.getByRole("link", { name: "Students" }).click();
  await openStudent(expected[0]);
  await page.goBack();
  assert.deepEqual(await students(), expected);
  assert.equal(await page.getByRole("searchbox").inputValue(), "right-by");
});

reportTest("those who earned nothing need a look", async () => {
  const flagged = (tag, hasText) => page.locator("#review-list li", { hasText, has: page.getByText(tag, { exact: true }) }).locator("a").allTextContents();
  assert.deepEqual(await flagged("did not compile"), ["no-build"]);
  assert.deepEqual(await flagged("0 for lateness"), ["right-by-sorting"]);
  assert.deepEqual((await flagged("files", "Neither tile.rs nor scrabble.rs was found")).sort(), EMPTY.toSorted());
});

reportTest("a student sees their times, and no internal name", async () => {
  await openStudent("right-by-counting");
  assert.deepEqual(await page.locator(".times dd").allTextContents(), [
    "2027-06-07 12:00:00 BST, on time",
    "2027-06-04 17:00:00 BST",
    "until 2027-06-08 17:00:00 BST",
  ]);
  await open("feedback/misses-long-words.html");
  const text = await page.locator("main").innerText();
  assert.match(text, /Penalty: Missing or extra files/);
  assert.doesNotMatch(text, /submission-files|extra-public-item|Penalty: interface/);
});

reportTest("the review list opens a pair, with names, and shared code marked in the same rows", async () => {
  const pair = page.locator(".pair", { has: page.locator("summary", { hasText: PAIR.join(" and ") }) });
  assert.equal(await pair.locator("mark:visible").count(), 0);
  await page.locator("#review-list").getByRole("link", { name: PAIR.join(", ") }).click();
  const row = pair.locator("tr", { hasText: "let mut taken" });
  await row.waitFor();
  const marked = await row.locator("td").evaluateAll((cells) => cells.map((cell) => [...cell.querySelectorAll("mark")].map((mark) => mark.textContent).join("")));
  assert.deepEqual(marked, ["let mut taken = [false; 7];", "let mut used = [false; 7];"]);
  // The two have different comments in the middle of the same code.
  assert.equal(await pair.locator("tr", { hasText: "A flag for each tile" }).locator("mark").count(), 0);
});

reportTest("markup in a name or a comment stays text", async () => {
  assert.equal(await page.locator("img").count(), 0);
  assert.equal(await page.locator("script").count(), 1);
  assert.ok((await page.locator("#similar ~ * .listing").allTextContents()).join().includes(HOSTILE_COMMENT));

  await openStudent(HOSTILE_ID);
  assert.equal(await page.locator("h1").textContent(), HOSTILE_ID);
  assert.equal(await page.locator("img, script").count(), 0);
  assert.ok((await page.locator(".listing").allTextContents()).join().includes(HOSTILE_COMMENT));
});

reportTest("no page is wider than a phone", async () => {
  await page.setViewportSize({ width: 360, height: 844 });
  const feedback = readdirSync(join(out, "feedback")).filter((name) => name.endsWith(".html") && !/^empty-[1-9]/.test(name));
  for (const name of ["report.html", ...feedback.map((file) => join("feedback", file))]) {
    await open(name);
    const overflow = await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
      return document.documentElement.scrollWidth - document.documentElement.clientWidth;
    });
    assert.equal(overflow, 0, name);
  }
});

reportTest("a long title of a test leaves its marks in sight", async () => {
  await page.setViewportSize({ width: 360, height: 844 });
  for (const name of ["report.html", "feedback/compares-sets.html"]) {
    await open(name);
    const row = page.locator("tr", { hasText: "unequal racks" }).first();
    await row.locator("th").evaluate((title) => title.append("a_long_name_".repeat(10)));
    const marks = await row.locator("td").last().boundingBox();
    assert.ok(marks.x + marks.width <= 360, name);
  }
});

reportTest("a phone shows each name with its total, and each mark beside a long file name", async () => {
  await page.setViewportSize({ width: 360, height: 844 });
  const outOfSight = (cells) => page.locator(cells).evaluateAll((all) =>
    all.filter((cell) => cell.getBoundingClientRect().right > cell.closest(".scrolls").getBoundingClientRect().right + 1).length);
  assert.equal(await outOfSight("#table tr > :nth-child(-n + 2)"), 0);
  await openStudent("misses-long-words");
  assert.ok((await page.locator(".sum").textContent()).includes(LONG));
  assert.equal(await outOfSight(".sum .number"), 0);
});

/** The text of each printed sheet. */
async function sheets() {
  const input = await page.pdf({ format: "A5" });
  return execFileSync("pdftotext", ["-layout", "-", "-"], { input, encoding: "utf8" }).split("\f");
}

reportTest("each printed sheet has the headings of what is on it", async () => {
  const report = await sheets();
  const ofTheTable = report.filter((sheet) => /empty-\d+ +0 +no-files/.test(sheet));
  assert.ok(ofTheTable.length > 1);
  for (const sheet of ofTheTable) assert.match(sheet, /Student +Total +Status +Passed/);
  assert.match(report.join(), /Uncommon code in both/, "a closed pair is printed without its code");
  assert.doesNotMatch(report.join(), /let mut taken/);

  await openStudent("misses-long-words");
  const ofTheCode = (await sheets()).filter((sheet) => /^ *\d+ +(pub fn|impl) /m.test(sheet));
  assert.ok(ofTheCode.length > 2);
  for (const sheet of ofTheCode) assert.match(sheet, /^ *(tile|scrabble)\.rs$/m);
});

reportTest("each printed sheet about a student has their name", async () => {
  execFileSync(binary("grader"), ["appeal", ".", "compares-sets"], { cwd: out, stdio: "pipe" });
  for (const name of ["appeals/compares-sets.html", "feedback/compares-sets.html"]) {
    await open(name);
    const printed = (await sheets()).filter((sheet) => sheet.trim());
    assert.ok(printed.length > 2);
    for (const sheet of printed) assert.ok(sheet.includes(PAIR[0]), sheet);
  }
});
