// A test's time, and the blocks in its reason, with made-up results.

import assert from "node:assert/strict";
import { test } from "node:test";
import { finish, open, page, read, sees, start, useClass, write } from "./review-class.js";

useClass({
  "lab/Cargo.toml": '[package]\nname = "lab"\nversion = "0.1.0"\nedition = "2021"\n',
  "lab/src/lib.rs": "pub fn two() -> u8 { 1 + 1 }\npub fn one() -> u8 { 2 - 1 }\n",
  "lab/tests/all.rs": "#[test] fn one() { assert_eq!(lab::one(), 1) }\n#[test] fn two() { assert_eq!(lab::two(), 2) }\n",
  "course.toml": 'format = 1\nsecret = "a-secret-for-tests"\nassignment = "lab"\n',
  // It does not compile, so it is in the queue.
  "class/Ada Quill/lib.rs": "pub fn two() -> u8 { true }\npub fn one() -> u8 { 1 }\n",
});

test("a block stays text, and a test of speed is shown although it passed", async () => {
  await finish();
  const stored = JSON.parse(read("out/store/class.json"));
  const [quick, wrong] = stored.marks.results.submissions[0].tests;
  quick.time = { seconds: 0.3, model_seconds: 0.2, within: 3, stopped: false };
  wrong.reason = "It differs:\n```\n  - <img src=x onerror=alert(1)>\n    ```\n  // quill\n```\nThat is all.";
  write("out/store/class.json", JSON.stringify(stored));

  await start("out", "--port", "0", "--marker", "Ann");
  await open("Ada Quill");
  await sees("#student .card", "It took 1.5 times the model solution's time, and 3 is allowed.");
  const block = () => page.locator("#student .card pre").textContent();
  assert.equal(await block(), "- <img src=x onerror=alert(1)>\n  ```\n// quill");
  await sees("#student .reason", "That is all.");

  await finish();
  await start("out", "--port", "0", "--marker", "Ann", "--hide-names");
  assert.doesNotMatch(await block(), /quill/);
});
