// A marked class with its review open in a browser, and what a marker does there.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after, afterEach, before, beforeEach } from "node:test";
import { startReview } from "./review-support.js";
import { binary, launch } from "./support.js";

const root = mkdtempSync(join(tmpdir(), "review-test-"));
const marked = join(root, "marked");
export const folder = join(root, "course");
export let context, server, page;
let browser, errors;

export function write(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
}

export const read = (name) => readFileSync(join(folder, name), "utf8");
export const grader = (...words) => execFileSync(binary("grader"), words, { cwd: folder, stdio: "pipe" });
export const grade = () => grader("grade", "class", "--out", "out");
export const results = () => Object.fromEntries(JSON.parse(read("out/results.json")).submissions.map((one) => [one.id, one]));
export const sees = (selector, text, tab = page) => tab.locator(selector).filter({ hasText: text }).first().waitFor();
export const listed = () => page.locator("#students .row > span").allTextContents();

export async function newTab() {
  const tab = await context.newPage();
  tab.on("pageerror", (error) => errors.push(String(error)));
  tab.on("dialog", (dialog) => errors.push(`A dialog opened: ${dialog.message()}`) && dialog.dismiss());
  await tab.goto(server.address);
  await tab.locator("#student h2").waitFor();
  return tab;
}

export async function start(...flags) {
  server = await startReview(folder, ...flags);
  page = await newTab();
}

export async function open(name, tab = page) {
  await tab.keyboard.press("/");
  await tab.keyboard.insertText(name);
  await tab.keyboard.press("Enter");
  await sees("#count", "1 student", tab);
  await sees("#student h2", name.split(/\W/)[0], tab);
}

/** Presses `key` for a dialog, and fills its fields, but does not send it. */
export async function fill(key, fields, tab = page) {
  await tab.keyboard.press(key);
  for (const [name, value] of Object.entries(fields)) {
    const field = tab.locator(`dialog[open] [name=${name}]`);
    if (value instanceof RegExp) await field.selectOption(await field.locator("option", { hasText: value }).getAttribute("value"));
    else await field.fill(value);
  }
}

export async function send(tab = page) {
  await tab.keyboard.press("Enter");
  await tab.locator("dialog[open]").waitFor({ state: "detached" });
}

/** Ends the review as Ctrl-C does, which leaves every file up to date. */
export async function finish() {
  assert.equal(await server.stop(), 0);
  return results();
}

/** Marks the class in `files` once. Each test then begins with a copy of it, and Ann reviewing. */
export function useClass(files) {
  before(async () => {
    Object.entries(files).forEach(([name, text]) => write(name, text));
    grade();
    cpSync(folder, marked, { recursive: true });
    browser = await launch();
  });

  beforeEach(async () => {
    rmSync(folder, { recursive: true });
    cpSync(marked, folder, { recursive: true });
    [context, errors] = [await browser.newContext(), []];
    context.setDefaultTimeout(20_000);
    await start("out", "--port", "0", "--marker", "Ann");
  });

  afterEach(async () => {
    await server.stop("SIGKILL");
    await context.close();
    assert.deepEqual(errors, []);
  });

  after(async () => {
    await browser?.close();
    rmSync(root, { recursive: true, force: true });
  });
}
