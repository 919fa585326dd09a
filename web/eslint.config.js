import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  ...typescript.configs.recommended,
  // Tests and benchmarks run in Node.js, and hand functions to the browser.
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
