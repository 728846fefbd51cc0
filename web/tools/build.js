// Writes the site to target/web, from web/src and the core in web/build.

import { createHash } from "node:crypto";
import { cpSync, mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";

import { build } from "esbuild";

import { manifestFor } from "./manifest.js";
import { SITE, WEB } from "./places.js";

const address = process.env.CELLPLAY_SITE_ADDRESS;
const manifest = address ? manifestFor(address) : undefined;

const options = { absWorkingDir: WEB, bundle: true, minify: true, target: "es2022" };

const { outputFiles } = await build({
  ...options,
  entryPoints: { main: "src/page/main.tsx", pane: "src/office/main.tsx", worker: "src/core/worker.ts" },
  format: "esm",
  splitting: true,
  loader: { ".lua": "text", ".md": "text" },
  // Emscripten imports this only in Node.js.
  external: ["module"],
  outdir: SITE,
  write: false,
});
const files = new Map(outputFiles.map(({ path, contents }) => [basename(path), contents]));
for (const name of readdirSync(join(WEB, "build")).filter((name) => !name.endsWith(".js"))) {
  files.set(name, readFileSync(join(WEB, "build", name)));
}

// The folder is named after all that is in the site, so that no browser mixes the files of two builds.
const hash = createHash("sha256");
files.forEach((contents) => hash.update(contents));
readdirSync(join(WEB, "static")).forEach((name) => hash.update(readFileSync(join(WEB, "static", name))));
const folder = hash.digest("hex").slice(0, 12);

rmSync(SITE, { recursive: true, force: true });
mkdirSync(join(SITE, folder), { recursive: true });
files.forEach((contents, name) => writeFileSync(join(SITE, folder, name), contents));
cpSync(join(WEB, "static"), SITE, { recursive: true });
for (const page of [join(SITE, "index.html"), join(SITE, "office.html")]) {
  writeFileSync(page, readFileSync(page, "utf8").replaceAll("FOLDER", folder));
}
if (manifest) {
  writeFileSync(join(SITE, "manifest.xml"), manifest);
}

const paths = [...files.keys()].filter((name) => !name.startsWith("pane.")).map((name) => `${folder}/${name}`);
const neededLater = paths.filter(
  (path) => /\.(weights|deferred\.wasm)$/.test(path) || basename(path).startsWith("editor"),
);
const neededAtOnce = ["./", "icon.svg", "manifest.json", ...paths.filter((path) => !neededLater.includes(path))];
await build({
  ...options,
  entryPoints: ["src/service-worker/service-worker.ts"],
  define: { SITE: JSON.stringify({ folder, neededAtOnce, neededLater }) },
  outdir: SITE,
});
