const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
  configs.recommended,
  {
    languageOptions: { sourceType: "commonjs", globals: globals.node },
    rules: { eqeqeq: "error", "prefer-const": "error" },
  },
  {
    files: ["examples/*/renderer.js", "sdk/python/agon_platforms/**"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  { files: ["examples/**/view/*.js"], languageOptions: { sourceType: "module" } },
  {
    // These files are joined into one script. tsc checks the names that they share.
    files: ["judge/view/web/pages/**"],
    languageOptions: { sourceType: "script" },
    rules: { "no-undef": "off", "no-unused-vars": ["error", { vars: "local" }] },
  },
];
