// Holds the styles to the oldest browsers that the manual names.

import { readFileSync } from "node:fs";

const { browserslist } = JSON.parse(readFileSync(`${import.meta.dirname}/package.json`));

/** A browser that lacks one of these loses nothing by skipping it. */
const HARMLESS = [
  "at-rules.media.forced-colors",
  "properties.-webkit-tap-highlight-color",
  "selectors.-moz-progress-bar",
  "selectors.-webkit-progress-bar",
  "selectors.-webkit-progress-value",
];

export default {
  plugins: ["stylelint-browser-compat"],
  rules: {
    "plugin/browser-compat": [
      true,
      { browserslist, allow: { partialImplementation: true, features: HARMLESS } },
    ],
  },
};
