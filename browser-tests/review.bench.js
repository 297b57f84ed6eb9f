// How quick the review page is with 1,000 students, as a ratio to the same page with 10.
// The class is the demo's, many times over, and all but its last 50 have three decisions each.

import { execFileSync } from "node:child_process";
import { appendFileSync, cpSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { startReview } from "./review-support.js";
import { binary, launch } from "./support.js";

const SAMPLES = fileURLToPath(new URL("../grader/assets/demo", import.meta.url));
const COURSE = 'format = 1\nsecret = "benchmark"\n[[criterion]]\nname = "Design"\nmarks = 4\nlevels = [{ marks = 3, text = "Clear" }]\n';
const PRESSES = 9;

/**
 * @param {string} folder
 * @param {number} size
 */
function markClass(folder, size) {
  const samples = readdirSync(SAMPLES);
  writeFileSync(join(folder, "course.toml"), COURSE);
  writeFileSync(join(folder, "overrides.toml"), "format = 1\n");
  for (let number = 0; number < size; number++) {
    cpSync(join(SAMPLES, samples[number % samples.length]), join(folder, "class", `s${number}`), { recursive: true });
    const changes = number < size - 50 ? ['criterion = "Design"\nmarks = 3', 'comment = "Say why."', 'deduct = 0.5\nreason = "Why"'] : [];
    const signed = (change) => `[[override]]\nstudent = "s${number}"\n${change}\nby = "Ann"\nat = "2027-01-20T09:00:00Z"\n`;
    appendFileSync(join(folder, "overrides.toml"), changes.map(signed).join("\n"));
  }
  execFileSync(binary("grader"), ["grade", "class", "--out", "out"], { cwd: folder, stdio: "ignore" });
}

/**
 * The median time in milliseconds from a key to the frame that shows what it did.
 * @param {import("playwright-core").Page} page
 * @param {string} key
 * @param {(press: number) => Promise<unknown>} [prepare] Runs before each press, and is not timed.
 * @returns {Promise<number>}
 */
async function median(page, key, prepare) {
  const times = [];
  for (let press = 0; press < PRESSES; press++) {
    await prepare?.(press);
    times.push(await page.evaluate((key) => new Promise((resolve) => {
      const started = performance.now();
      const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
      new MutationObserver(painted).observe(document.querySelector("#code"), { childList: true });
      document.dispatchEvent(new KeyboardEvent("keydown", { key }));
    }), key));
    await page.waitForTimeout(300);
  }
  return times.sort((one, other) => one - other)[Math.floor(PRESSES / 2)];
}

const browser = await launch();
const measured = [];
for (const size of [10, 1000]) {
  const folder = mkdtempSync(join(tmpdir(), "review-bench-"));
  markClass(folder, size);
  const server = await startReview(folder, "out", "--port", "0", "--marker", "Bo");
  const page = await browser.newPage();
  await page.goto(server.address);
  await page.locator("#student h2").waitFor();
  await page.selectOption("#show", "all");
  const next = await median(page, "j");
  const openUnmarked = async (press) => {
    for (const query of [`s${size - 1 - press}`, ""]) {
      await page.locator("#search").fill(query);
      await page.waitForTimeout(300);
    }
  };
  measured.push([next, await median(page, "3", openUnmarked)]);
  await page.close();
  await server.stop();
  rmSync(folder, { recursive: true });
}
await browser.close();
["Opening the next student", "Saving a decision"].forEach((what, index) => {
  const [small, large] = measured.map((times) => times[index]);
  console.log(`${what}: ${large.toFixed(0)} ms with 1,000, ${small.toFixed(0)} ms with 10: ${(large / small).toFixed(1)} times.`);
});
