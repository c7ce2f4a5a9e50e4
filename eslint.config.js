import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build", "dist", "lib", "target", "**/node_modules"] },
  js.configs.recommended,
  ...typescript.configs.recommended,
  { files: ["**/*.js"], languageOptions: { globals: globals.node } },
  // These hand functions to a browser.
  {
    files: ["tests/**", "bench/**", "scripts/{look,pictures}.js"],
    languageOptions: { globals: { ...globals.browser, Neuroslate: "readonly" } },
  },
];
