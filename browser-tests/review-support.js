// Runs `grader review` for the tests and the benchmark.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { binary } from "./support.js";

/**
 * Starts a review in `folder`, with no compiler in reach.
 * @param {string} folder
 * @param {string[]} flags
 * @returns {Promise<{address: string, port: string, stop: (signal?: string) => Promise<?number>}>}
 */
export async function startReview(folder, ...flags) {
  const server = spawn(binary("grader"), ["review", ...flags], { cwd: folder, env: { PATH: "", USER: "you" }, stdio: ["ignore", "pipe", "inherit"] });
  const ended = once(server, "exit").then(([code]) => code);
  const printed = await Promise.race([once(server.stdout, "data"), ended.then((code) => Promise.reject(new Error(`It ended with ${code}.`)))]);
  const address = /http\S+/.exec(String(printed))[0];
  const stop = (signal = "SIGINT") => {
    server.kill(signal);
    return ended;
  };
  return { address, port: new URL(address).port, stop };
}
