// What the browser tests share: a browser, pages whose errors are kept, and the workspace's programs.

import { accessSync, constants, statSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

const root = fileURLToPath(new URL("..", import.meta.url));
const target = resolve(root, process.env.CARGO_TARGET_DIR || "target");

// Every grader that is started from here shares the Rust tests' cache, and leaves the user's alone.
process.env.SCRABBLE_GRADER_CACHE = join(target, "tmp", "grader-cache");

/**
 * @param {string} path
 * @returns {boolean}
 */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/**
 * @param {string[]} names Paths, or names to look for on PATH.
 * @param {string} advice
 * @returns {string}
 */
function findProgram(names, advice) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const path = names
    .flatMap((name) => (name.includes("/") ? resolve(name) : folders.map((folder) => resolve(folder, name))))
    .find(isProgram);
  if (!path) throw new Error(`Cannot find ${names.join(" or ")}. ${advice}`);
  return path;
}

/**
 * Starts $FIREFOX or $CHROMIUM (a path or a name), or else the Chromium on PATH.
 * @returns {Promise<import("playwright-core").Browser>}
 */
export function launch() {
  if (process.env.FIREFOX) {
    // This channel drives an ordinary Firefox, by WebDriver BiDi. docs/game.md says which Playwright it needs.
    return firefox.launch({ channel: "moz-firefox", executablePath: findProgram([process.env.FIREFOX], "Check FIREFOX.") });
  }
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : ["chromium", "chromium-browser"];
  return chromium.launch({
    executablePath: findProgram(names, "Install Chromium, or set CHROMIUM to its path."),
    args: ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--no-first-run"],
  });
}

/**
 * Opens `url` in a new page. `errors` gathers its console errors and uncaught exceptions.
 * @param {import("playwright-core").Browser} browser
 * @param {string} url
 * @param {import("playwright-core").BrowserContextOptions} [options]
 * @returns {Promise<{page: import("playwright-core").Page, errors: string[]}>}
 */
export async function openPage(browser, url, options = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on("console", (message) => {
    if (message.type() === "error") errors.push(message.text());
  });
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(url);
  return { page, errors };
}

/**
 * The path of a program's debug build. $GRADER, if set, stands in for the grader's.
 * @param {string} name
 * @returns {string}
 */
export function binary(name) {
  const chosen = name === "grader" && process.env.GRADER;
  const path = chosen ? resolve(chosen) : join(target, "debug", name);
  if (!isProgram(path)) {
    throw new Error(`There is no program at ${path}. ${chosen ? "Check GRADER." : "Run `cargo build --workspace` first."}`);
  }
  return path;
}
