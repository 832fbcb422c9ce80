import js from "@eslint/js";
import { defineConfig, globalIgnores } from "eslint/config";
import globals from "globals";

const WORKER = "src/**/service-worker.js";

export default defineConfig([
  globalIgnores([".*/", "build/", "dist/"]),
  js.configs.recommended,
  { rules: { eqeqeq: ["error", "smart"], "prefer-const": "error" } },
  { files: ["{src,tests}/**/*.js"], ignores: [WORKER], languageOptions: { globals: globals.browser } },
  { files: [WORKER], languageOptions: { sourceType: "script", globals: globals.serviceworker } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
  // It tells an old browser that it is too old, so that browser must be able to read it.
  { files: ["src/**/early.js"], languageOptions: { sourceType: "script", ecmaVersion: 5 } },
]);
