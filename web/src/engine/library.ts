/** The library's brief work, done on the page's own thread. Each function throws the library's errors. */

import init, * as wasm from "../../pkg/solver";
import type { Puzzle, Run } from "../model/types";
import { solverModule } from "./modules";

export const load = async () => init({ module_or_path: await solverModule() });

const text = JSON.stringify;

export const check = (draft: object) => JSON.parse(wasm.check(text({ version: 1, ...draft }))) as Puzzle;

export const after = (puzzle: Puzzle, runs: Run[]) =>
  runs.length ? (JSON.parse(wasm.after(text(puzzle), Float64Array.from(runs.flat()))) as Puzzle) : puzzle;

export const isSolved = (puzzle: Puzzle) => wasm.isSolved(text(puzzle));

export const pack = (puzzle: Puzzle) => wasm.pack(text(puzzle));

export const unpack = (packed: string) => JSON.parse(wasm.unpack(packed)) as Puzzle;
