import js from "@eslint/js";
import globals from "globals";

const SCRIPTS = "snap/static/snap/js/";

export default [
  { ignores: [".*/", "!.ci/", "dist/", "templates/", "tests/releases/"] },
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
    ignores: [`${SCRIPTS}worker.js`],
    languageOptions: { ecmaVersion: 2021, globals: { ...globals.browser, htmx: "readonly" } },
  },
  {
    files: [`${SCRIPTS}worker.js`],
    languageOptions: { ecmaVersion: 2021, sourceType: "script", globals: globals.serviceworker },
  },
];
