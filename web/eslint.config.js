import js from "@eslint/js";
import html from "eslint-plugin-html";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["*.js", "*.html"], plugins: { html }, languageOptions: { globals: globals.browser } },
  // A test runs in Node, and hands some of its functions to the page.
  { files: ["tests/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser, sandcastle: "readonly" } } },
];
