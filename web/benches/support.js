// What both benchmarks need: the built site on a server, a browser, and the native program with a folder to work in.

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

import { launchChromium } from "../tools/chromium.js";
import { inProject } from "../tools/places.js";
import { serve } from "../tools/server.js";

const program = resolve(process.argv[2] ?? inProject("target/release/cellplay"));
export const folder = mkdtempSync(join(tmpdir(), "cellplay-bench-"));
export const browser = await launchChromium();
export const site = await serve(0);

/** Runs the native program in the folder, and returns its JSON. */
export function native(...words) {
  const env = { ...process.env, CELLPLAY_HOME: join(folder, "home") };
  const options = { cwd: folder, env, encoding: "utf8", maxBuffer: Infinity };
  return JSON.parse(execFileSync(program, [...words, "--json"], options));
}

export async function cleanUp() {
  await browser.close();
  site.server.close();
  rmSync(folder, { recursive: true });
}
