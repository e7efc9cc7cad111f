/** Reads every form of text and file, on the page's own thread. */

import init, * as wasm from "../../pkg/reader";
import url from "../../pkg/reader_bg.wasm?url";
import type { Reading, Remedy } from "../model/types";
import { compile, once } from "./modules";

const load = once(async () => init({ module_or_path: await compile(url) }));

/** Throws the library's errors. */
export async function read(input: string | Uint8Array, options: object = {}) {
  await load();
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  return JSON.parse(wasm.read(bytes, JSON.stringify(options))) as Reading;
}

/** The changes of options that an error of `read` suggests. */
export const remediesOf = (error: unknown) =>
  error instanceof Error && typeof error.cause === "string" ? (JSON.parse(error.cause) as Remedy[]) : [];
