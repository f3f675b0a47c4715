import js from "@eslint/js";
import globals from "globals";

const MARKUP_WRITERS = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...MARKUP_WRITERS.map((property) => ({
          property,
          message: "Text from files and learners must stay text: use textContent.",
        })),
      ],
    },
  },
  { files: ["**/extension/cache.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["**/sandbox/worker.js"], languageOptions: { globals: { Deno: "readonly" } } },
];
