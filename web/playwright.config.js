import { execSync } from "node:child_process";

/** The system's Chromium if there is one, and otherwise Playwright's own. */
const executablePath = execSync("command -v chromium || true", { encoding: "utf8" }).trim() || undefined;

export default { testDir: "tests", reporter: "list", use: { launchOptions: { executablePath } } };
