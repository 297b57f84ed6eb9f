// The class report and the students' pages, as the grader writes them for the demo class.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { binary, launch, openPage } from "./support.js";

const HOSTILE_ID = `Zoë "><img src=x onerror=alert(1)>`;
const HOSTILE_COMMENT = "// </script><script>alert(2)</script><img src=x onerror=alert(3)>";

const out = mkdtempSync(join(tmpdir(), "report-test-"));
let browser, page, errors;

before(async () => {
  const grader = binary("grader");
  const samples = join(out, "sample-class");
  const hostile = join(samples, HOSTILE_ID);
  cpSync(fileURLToPath(new URL("../grader/assets/demo/right-by-sorting", import.meta.url)), hostile, { recursive: true });
  appendFileSync(join(hostile, "scrabble.rs"), `${HOSTILE_COMMENT}\n`);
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
    await page.goto(pathToFileURL(join(out, "report.html")).href);
    await body();
    assert.deepEqual(errors, []);
  });
}

const students = () => page.locator("#table tbody tr:visible th").allTextContents();

async function openStudent(name) {
  await page.locator("#table").getByRole("link", { name, exact: true }).click();
  await page.waitForURL(/\/feedback\//);
}

reportTest("the keyboard sorts the table both ways", async () => {
  const totals = async () => (await page.locator("#table tbody td:nth-child(6)").allTextContents()).map(Number);
  const sortedHeading = page.locator("#table th[aria-sort]");
  const ascending = (await totals()).sort((one, other) => one - other);
  assert.notDeepEqual(await totals(), ascending);

  await page.getByRole("button", { name: "Penalties" }).focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  assert.deepEqual(await totals(), ascending);
  assert.equal(await sortedHeading.getAttribute("aria-sort"), "ascending");

  await page.keyboard.press("Space");
  assert.deepEqual(await totals(), ascending.toReversed());
  assert.equal(await sortedHeading.getAttribute("aria-sort"), "descending");

  await page.getByRole("button", { name: "Student" }).press("Enter");
  const names = await students();
  assert.deepEqual([names[0], names.at(-1)], ["compares-sets", HOSTILE_ID]);
  assert.deepEqual(await sortedHeading.allTextContents(), ["Student"]);
});

reportTest("search finds names and statuses, whatever their case and accents", async () => {
  const everyone = await students();
  for (const [words, expected] of [
    ["RIGHT counting", ["right-by-counting"]],
    ["partly", ["type-error"]],
    ["zoe", [HOSTILE_ID]],
    ["no-such-student", []],
    ["", everyone],
  ]) {
    await page.getByRole("searchbox").fill(words);
    assert.deepEqual(await students(), expected);
    assert.equal(await page.getByRole("status").textContent(), `${expected.length} of ${everyone.length}`);
  }
});

reportTest("a student's page has their total, and a finding leads to its line", async () => {
  const name = "misses-long-words";
  const total = await page.locator("#table tr", { hasText: name }).locator("td:nth-child(6)").textContent();
  await openStudent(name);
  assert.equal(await page.locator("h1").textContent(), name);
  assert.equal(parseFloat(await page.locator(".total").textContent()), Number(total));

  const finding = page.getByRole("link", { name: /\.rs, line \d+$/ }).first();
  const [, number] = (await finding.textContent()).match(/(\d+)$/);
  await finding.click();
  const line = page.locator(".listing > :target");
  assert.equal(await line.getAttribute("data-line"), number);
  const box = await line.boundingBox();
  assert.ok(box.y > -1 && box.y < page.viewportSize().height, "the line is on the screen");
});

reportTest("the review list opens a pair, with shared code marked on both sides", async () => {
  const pair = page.locator(".pair", { has: page.locator("summary", { hasText: "compares-sets and renamed-copy" }) });
  assert.equal(await pair.locator("mark:visible").count(), 0);
  await page.locator("#review-list").getByRole("link", { name: "compares-sets, renamed-copy" }).click();
  for (const side of [1, 2]) await pair.locator(`.columns > :nth-child(${side}) mark`).first().waitFor();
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
  await page.setViewportSize({ width: 390, height: 844 });
  const feedback = readdirSync(join(out, "feedback")).filter((name) => name.endsWith(".html"));
  for (const name of ["report.html", ...feedback.map((file) => join("feedback", file))]) {
    await page.goto(pathToFileURL(join(out, name)).href);
    const overflow = await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
      return document.documentElement.scrollWidth - document.documentElement.clientWidth;
    });
    assert.equal(overflow, 0, name);
  }
});

reportTest("a long title of a test leaves its marks in sight", async () => {
  await page.setViewportSize({ width: 390, height: 844 });
  for (const name of ["report.html", "feedback/compares-sets.html"]) {
    await page.goto(pathToFileURL(join(out, name)).href);
    const row = page.locator("tr", { hasText: "unequal racks" }).first();
    await row.locator("th").evaluate((title) => title.append("a_long_name_".repeat(10)));
    const marks = await row.locator("td").last().boundingBox();
    assert.ok(marks.x + marks.width <= 390, name);
  }
});
