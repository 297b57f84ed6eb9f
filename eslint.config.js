import js from "@eslint/js";
import globals from "globals";

const pages = ["grader/assets/**/*.js", "game/web/**/*.js"];

export default [
  { ignores: ["**/target/", "**/node_modules/", "grader-demo/", "mutants.out*/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error" } },
  { files: pages, languageOptions: { globals: globals.browser } },
  { ignores: pages, languageOptions: { globals: globals.node } },
  // Tests hand functions to the browser to run.
  { files: ["browser-tests/**/*.js"], languageOptions: { globals: globals.browser } },
];
