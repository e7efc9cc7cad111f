/** Reads every form of text and file, on the page's own thread. */

import init, * as wasm from "../../pkg/reader";
import url from "../../pkg/reader_bg.wasm?url";
import type { Puzzle } from "../model/types";
import { compile, once } from "./modules";

/** How to read, by the names in web/wasm/src/bin/reader.rs. An empty option is unset. */
export type Options = Record<string, string | undefined>;

/** An error or a note, with the options that it names and any values to try for them. */
export interface Remark {
  text: string;
  remedies: { setting: string; value: string | null }[];
  /** From 1, as is the column, which counts code points. */
  line?: number | null;
  column?: number | null;
}

export interface Reading {
  puzzle: Puzzle;
  notes: Remark[];
  /** Whether the input is just a board's lights, and so says nothing of the rule, the edges or the goal. */
  isBare: boolean;
}

export type Outcome = Reading | { error: Remark };

function read(bytes: Uint8Array, options: Options = {}): Outcome {
  type Reply = (Omit<Reading, "puzzle"> & { json: string }) | { error: Remark };
  const reply = JSON.parse(wasm.read(bytes, JSON.stringify(options))) as Reply;
  return "error" in reply ? reply : { ...reply, puzzle: JSON.parse(reply.json) as Puzzle };
}

export const loadReader = once(async () => {
  await init({ module_or_path: await compile(url) });
  return read;
});
