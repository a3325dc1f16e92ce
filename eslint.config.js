import css from "@eslint/css";
import js from "@eslint/js";
import globals from "globals";

import support from "./.ci/browser-support.js";

const SCRIPTS = "snap/static/snap/js/";
const STYLES = "snap/static/snap/css/";

// The oldest browsers that docs/devices.md names.
const PHONES = { safari_ios: 15, chrome_android: 97 };
const TELEVISIONS = { ...PHONES, chrome: 76 };
const WATCH_PAGE = ["base", "play", "watch", "cards", "match", "ending", "moments", "podium"].map(
  (name) => `${STYLES}${name}.css`,
);

// A page is whole without whatever begins like this.
const POLISH = [
  "-webkit-",
  "@page",
  "accent-color",
  "cursor",
  "overscroll-behavior",
  "print-color-adjust",
  "text-wrap",
  // The data's later version for these is for flex boxes. Grids have always had them.
  "align-content: start",
  "align-self: start",
];
const POLISH_ON_TELEVISIONS = [...POLISH, "color-scheme", "text-underline-offset"];

// What `squarescores.server.joining` needs, to make one file of a script and its imports.
const UNJOINABLE = {
  "ExportDefaultDeclaration, ExportAllDeclaration, ExportNamedDeclaration[declaration=null]":
    "Write `export` before a function, a class or a constant.",
  "ExportNamedDeclaration > VariableDeclaration:matches([kind=let], [declarations.length>1])":
    "Export one constant. For what changes, export an object or a function.",
  "ExportNamedDeclaration > * > * > :matches(ArrayPattern, ObjectPattern:has([shorthand=false]))":
    "Export a constant under its own name.",
  "ImportDefaultSpecifier, ImportNamespaceSpecifier": "Import by name.",
  "TemplateLiteral TemplateLiteral": "The minifier cannot read one template literal in another.",
};

export default [
  { ignores: [".*/", "!.ci/", "dist/", "templates/", "tests/releases/"] },
  { plugins: { css, support } },
  {
    files: ["**/*.js"],
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      // Storage that is turned off throws, and there is nothing to do about it.
      "no-empty": ["error", { allowEmptyCatch: true }],
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    files: [`${SCRIPTS}**/*.js`],
    // The last edition whose syntax iOS 15.0 knows in full.
    languageOptions: { ecmaVersion: 2021, globals: { ...globals.browser, htmx: "readonly" } },
    rules: {
      "support/scripts": ["error", { browsers: PHONES }],
      "no-restricted-syntax": [
        "error",
        ...Object.entries(UNJOINABLE).map(([selector, message]) => ({ selector, message })),
      ],
    },
  },
  {
    files: [`${SCRIPTS}old-television.js`, `${SCRIPTS}fit.js`],
    languageOptions: { ecmaVersion: 2019, sourceType: "script" },
    rules: { "support/scripts": ["error", { browsers: TELEVISIONS }] },
  },
  { files: [`${SCRIPTS}worker.js`], languageOptions: { globals: globals.serviceworker } },
  {
    files: [`${STYLES}**/*.css`],
    language: "css/css",
    rules: { "support/styles": ["error", { browsers: PHONES, harmless: POLISH }] },
  },
  {
    files: WATCH_PAGE,
    rules: {
      "support/styles": ["error", { browsers: TELEVISIONS, harmless: POLISH_ON_TELEVISIONS }],
    },
  },
];
