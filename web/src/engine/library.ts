/** The library's brief work, done on the page's own thread. Each function throws the library's errors. */

import init, * as wasm from "../../pkg/fliptile";
import url from "../../pkg/fliptile_bg.wasm?url";
import type { Puzzle, Reading, Remedy } from "../model/types";

/** Compiled once, and handed to every worker. */
export let module: WebAssembly.Module;

export async function load() {
  const response = await fetch(url);
  // Not every static host names the type that streaming compilation demands.
  module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
}

const text = JSON.stringify;

export const check = (draft: object) => JSON.parse(wasm.check(text({ version: 1, ...draft }))) as Puzzle;

export const after = (puzzle: Puzzle, buttons: number[]) =>
  buttons.length ? (JSON.parse(wasm.after(text(puzzle), Uint32Array.from(buttons))) as Puzzle) : puzzle;

export const isSolved = (puzzle: Puzzle) => wasm.isSolved(text(puzzle));

export function read(input: string | Uint8Array, options: object = {}) {
  const bytes = typeof input === "string" ? new TextEncoder().encode(input) : input;
  return JSON.parse(wasm.read(bytes, text(options))) as Reading;
}

/** The changes of options that one of these functions' errors suggests. */
export const remediesOf = (error: unknown) =>
  error instanceof Error && typeof error.cause === "string" ? (JSON.parse(error.cause) as Remedy[]) : [];

export const pack = (puzzle: Puzzle) => wasm.pack(text(puzzle));

export const unpack = (packed: string) => JSON.parse(wasm.unpack(packed)) as Puzzle;
