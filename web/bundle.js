// Packs the markup, the style, the script and the engine into one file.
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";

const LIMIT = 1 << 20;

const engine = gzipSync(readFileSync("generated/engine_bg.wasm"), { level: 9 }).toString("base64");
const bundle = (entry) =>
  buildSync({ entryPoints: [entry], bundle: true, minify: true, format: "esm", write: false, target: "es2022" })
    .outputFiles[0].text;
const [script, style] = [bundle("src/main.ts"), bundle("src/style.css")];

// The policy forbids every request, and every script but this one.
const hash = (text) => `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
const policy = `default-src 'none'; img-src data:; style-src ${hash(style)}; script-src ${hash(script)} 'wasm-unsafe-eval'`;
const parts = {
  head: `<meta http-equiv="Content-Security-Policy" content="${policy}"><style>${style}</style>`,
  scripts: `<script id="engine" type="application/gzip">${engine}</script><script type="module">${script}</script>`,
};
const page = readFileSync("src/index.html", "utf8").replace(/<!-- (head|scripts) -->/g, (_, name) => parts[name]);

const bytes = Buffer.byteLength(page);
if (bytes > LIMIT) throw new Error(`the page has ${bytes} bytes, and the limit is ${LIMIT}`);
mkdirSync("dist", { recursive: true });
writeFileSync("dist/index.html", page);
console.log(`web/dist/index.html: ${Math.ceil(bytes / 1024)} KiB`);
