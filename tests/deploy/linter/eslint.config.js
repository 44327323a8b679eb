// Holds www/ to Safari 15.4, Firefox 115 and Chrome 109.

import css from "@eslint/css";
import compat from "eslint-plugin-compat";
import es from "eslint-plugin-es-x";
import globals from "globals";

// The compatibility plugin cannot tell what an instance is, so it misses these.
const tooNew = ["showPopover", "hidePopover", "togglePopover", "checkVisibility", "requestSubmit", "ariaDisabled", "toSorted", "toReversed"];

export default [
  { ...es.configs["flat/restrict-to-es2022"], files: ["**/*.js"] },
  {
    files: ["**/*.js"],
    plugins: { compat },
    languageOptions: { ecmaVersion: 2022, globals: { ...globals.browser, Shiny: "readonly", $: "readonly" } },
    rules: {
      "compat/compat": "error",
      "no-undef": "error",
      "no-unused-vars": "error",
      "no-restricted-properties": ["error", ...tooNew.map((property) => ({ property }))],
      "no-restricted-syntax": ["error", "NewExpression[callee.name=FormData][arguments.length=2]", "StaticBlock"],
    },
  },
  {
    files: ["**/*.css"],
    plugins: { css },
    language: "css/css",
    rules: {
      // All three browsers have whatever every browser had by the end of 2021.
      "css/use-baseline": [
        "error",
        {
          available: 2021,
          // Later than that, but in all three, or a nicety that an older browser does without.
          allowSelectors: ["focus-visible", "backdrop"],
          allowProperties: ["accent-color", "color-scheme", "translate", "resize", "outline"],
          allowPropertyValues: { "overflow-wrap": ["anywhere"], "align-self": ["start"], "align-content": ["start"], "font-family": ["math"] },
        },
      ],
    },
  },
];
