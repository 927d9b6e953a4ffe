import { readFileSync } from "node:fs";
import js from "@eslint/js";
import compat from "eslint-plugin-compat";
import globals from "globals";

const { browserslist } = JSON.parse(readFileSync(`${import.meta.dirname}/package.json`));

export default [
  js.configs.recommended,
  { languageOptions: { globals: globals.browser }, rules: { eqeqeq: "error" } },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
  // These hold the page to the oldest browsers that the manual names. tsconfig.json does so for
  // the language's own library.
  {
    files: ["src/**"],
    plugins: { compat },
    languageOptions: { ecmaVersion: 2022 },
    settings: { targets: browserslist },
    rules: {
      "compat/compat": "error",
      // The plugin sees only globals, and these are the later features that are easy to reach for.
      "no-restricted-syntax": [
        "error",
        "StaticBlock",
        "Literal[regex.pattern=/\\(\\?<[=!]/]",
        "MemberExpression[property.name=/^(inert|aria[A-Z].*|checkVisibility|requestSubmit|.*[pP]opover)$/]",
      ],
    },
  },
  {
    files: ["src/ui/web/page/boot.js"],
    languageOptions: { ecmaVersion: 5, sourceType: "script" },
    rules: { "no-unused-vars": ["error", { caughtErrors: "none" }] },
  },
];
