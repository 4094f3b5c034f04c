import js from "@eslint/js";
import typescript from "typescript-eslint";

const names = ["Buffer", "URL", "console", "document", "performance", "process", "Event"];

export default [
  { ignores: ["dist", "generated", "test-results"] },
  js.configs.recommended,
  ...typescript.configs.strict,
  { files: ["**/*.js"], languageOptions: { globals: Object.fromEntries(names.map((name) => [name, "readonly"])) } },
];
