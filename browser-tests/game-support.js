// What the tests of the game's page share: a server and a page for each file, and ways to use them.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import { binary, launch, openPage } from "./support.js";

/** Its first rack has a blank, and spells CAT. */
const SEED = "368";

export const DESKTOP = { width: 1280, height: 800 };

/** @type {import("playwright-core").Page} */
export let page;
/** @type {string[]} What the page has logged as errors. A test fails if it leaves any. */
export let errors;
export let address, browser;
let folder, server;

/** @type {(port: string) => Promise<void>} */
async function serve(port) {
  server = spawn(binary("scrabble-game"), ["serve", "--port", port, "--autosave", join(folder, "game.json")]);
  [address] = String(await once(server.stdout, "data")).match(/http\S+/);
}

/**
 * Gives the tests of the calling file a server with no game, and a page that shows its set-up form.
 * @param {import("playwright-core").BrowserContextOptions} [options]
 * @returns {void}
 */
export function useGamePage(options = {}) {
  before(async () => {
    folder = mkdtempSync(join(tmpdir(), "scrabble-game-"));
    [browser] = await Promise.all([launch(), serve("0")]);
    ({ page, errors } = await openPage(browser, address, { viewport: DESKTOP, ...options }));
    await page.locator("#setup[open]").waitFor();
  });
  after(async () => {
    await browser?.close();
    await stopServer();
    rmSync(folder, { recursive: true });
  });
  afterEach(() => assert.deepEqual(errors.splice(0), []));
}

/**
 * Stops the server for as long as `meanwhile` takes.
 * @param {() => Promise<unknown>} meanwhile
 * @returns {Promise<void>}
 */
export async function withoutServer(meanwhile) {
  await stopServer();
  await meanwhile().finally(() => serve(new URL(address).port));
  await page.goto(address);
  await page.waitForResponse((response) => response.url().endsWith("/api/state") && response.ok());
  forgetRefusals();
}

/** The browser logs each request that found nobody there, or had no key. */
export function forgetRefusals() {
  errors.splice(0, Infinity, ...errors.filter((error) => !/net::ERR_|401/.test(error)));
}

/** @returns {Promise<void>} */
async function stopServer() {
  if (server?.kill()) await once(server, "exit");
}

/**
 * Asks the server, as another tab would.
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<any>}
 */
export async function api(path, body) {
  const headers = { "Content-Type": "application/json", Authorization: `Bearer ${address.split("#key=")[1]}` };
  return (await fetch(new URL(`/api/${path}`, address), { headers, ...(body && { method: "POST", body: JSON.stringify(body) }) })).json();
}

export const press = (name) => page.getByRole("button", { name, exact: true }).click();
export const square = (name) => page.locator(`#board [aria-label^="${name},"]`);
export const onRack = (label) => page.locator(`#rack [aria-label^="${label}"]`).first();
export const rackOrder = () => page.locator("#rack .tile").evaluateAll((tiles) => tiles.map((tile) => tile.ariaLabel[0]));
export const rack = async () => (await rackOrder()).sort().join("");
export const pending = () => page.locator("#board .pending").count();
export const shows = (id, text) => page.locator(`#${id}`).filter({ hasText: text }).waitFor();
export const opened = (id) => page.locator(`#${id}[open]`).waitFor();
export const file = (name, text) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export const game = async () => (await api("state")).game;
export const closed = (id) => page.locator(`#${id}`).waitFor({ state: "hidden" });
/** Waits until the page has had two more answers about the game, and so has shown the first. */
export const looked = () => page.waitForResponse("**/api/state").then(() => page.waitForResponse("**/api/state"));

export async function until(isReady) {
  for (const deadline = Date.now() + 30_000; Date.now() < deadline; await page.waitForTimeout(20)) {
    const now = await game();
    if (isReady(now)) return now;
  }
  assert.fail(`the game never came to ${isReady}`);
}

/** @type {(locator: import("playwright-core").Locator) => Promise<[number, number]>} */
export async function centre(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return [x + width / 2, y + height / 2];
}

/** Replaces what a field holds. In Firefox, `fill` alone adds to a number that is there. */
export async function enter(label, text) {
  await page.getByLabel(label).clear();
  await page.getByLabel(label).fill(text);
}

/** Starts a game from the form. Bots move at once, unless `pace` is "", which pauses them. */
export async function start({ kinds = ["", "greedy"], name = "You", seconds = "", size = "15", seed = SEED, pace = "0" } = {}) {
  if (!(await page.locator("#setup").isVisible())) await press("New game");
  await enter("Name of player 1", name);
  for (const [index, kind] of kinds.entries()) await page.getByLabel(`Kind of player ${index + 1}`).selectOption(kind);
  await enter("Seconds for each turn", seconds);
  await enter("Seed", seed);
  await page.getByLabel("Board size").selectOption(size);
  await press("Start");
  await page.locator("#setup").waitFor({ state: "hidden" });
  if (kinds.some(Boolean)) await Promise.all([page.waitForResponse("**/api/pace"), page.locator("#pace").selectOption(pace)]);
}

/** @type {(id: string) => Promise<string>} */
export async function download(id) {
  const [saved] = await Promise.all([page.waitForEvent("download"), page.locator(`#${id}`).click()]);
  return readFileSync(await saved.path(), "utf8");
}

/** Loads a file over a game in progress. */
export async function load(name, text) {
  await page.locator("#load-file").setInputFiles(file(name, text));
  await press("Yes, load");
}
