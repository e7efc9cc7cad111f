/** Adds the service worker to a built page. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { transformWithOxc, type Plugin } from "vite";

const SOURCE = join(import.meta.dirname, "src/offline/worker.ts");
const WORKER = "sw.js";

const sha256 = (data: string | Buffer) => createHash("sha256").update(data).digest("base64");

/** The worker lists every other file with its digest. So it changes with any of them, and browsers update. */
export async function writeServiceWorker(folder: string) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .filter((path) => path !== WORKER && statSync(join(folder, path)).isFile())
    .sort();
  const files = Object.fromEntries(
    paths.map((path) => [path.replaceAll(sep, "/"), `sha256-${sha256(readFileSync(join(folder, path)))}`]),
  );
  const { code } = await transformWithOxc(readFileSync(SOURCE, "utf8"), SOURCE);
  const build = { name: sha256(JSON.stringify(files) + code), files };
  writeFileSync(join(folder, WORKER), `const BUILD = ${JSON.stringify(build)};\n${code}`);
}

export const offline: Plugin = { name: "offline", writeBundle: ({ dir }) => writeServiceWorker(dir!) };
