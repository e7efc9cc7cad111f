/** The worker. It is sent one request at a time. */

import { initSync as startSolver, Solver } from "../../pkg/solver";
import { initSync as startStudy, Study } from "../../pkg/study";
import type { Answer } from "../model/types";

export interface Request {
  task: "solve" | "sift" | "explain" | "table" | "generate";
  /** As JSON. To sift is to pick the solvable ones from a list of puzzles. */
  puzzle: string;
  milliseconds: number;
  par?: number;
}

/** A request, with the compiled module that does its task. */
export type Order = Request & { module: WebAssembly.Module };

export interface Progress {
  stage: string;
  fraction: number;
}

/** There is no `json` if the time ran out. After a crash the worker is of no more use. */
export type Reply = { progress: Progress } | { json?: string } | { error: string; crashed: boolean };

const reply = (message: Reply) => postMessage(message);

Object.assign(self, {
  reportProgress: (stage: string, fraction: number) => reply({ progress: { stage, fraction } }),
});

/** One for each time limit. Each keeps the last shape that it prepared. */
const solvers = new Map<number, Solver>();

function solve({ module, puzzle, milliseconds }: Order) {
  startSolver({ module });
  const solver = solvers.get(milliseconds) ?? new Solver(milliseconds);
  solvers.set(milliseconds, solver);
  return solver.solve(puzzle);
}

/** The places in the list of the puzzles that are found to be solvable. Each has the time limit to itself. */
function sift(order: Order) {
  const isSolvable = (puzzle: object) => {
    const json = solve({ ...order, puzzle: JSON.stringify(puzzle) });
    return json !== undefined && (JSON.parse(json) as Answer).status !== "impossible";
  };
  const puzzles = JSON.parse(order.puzzle) as object[];
  return JSON.stringify(puzzles.flatMap((puzzle, at) => (isSolvable(puzzle) ? [at] : [])));
}

function work(order: Order) {
  const { task, module, puzzle, milliseconds, par } = order;
  if (task === "solve") return solve(order);
  if (task === "sift") return sift(order);
  startStudy({ module });
  const study = new Study(milliseconds);
  try {
    return task === "generate" ? study.generate(puzzle, par, Math.random() * 2 ** 32) : study[task](puzzle);
  } finally {
    study.free();
  }
}

onmessage = ({ data }: MessageEvent<Order>) => {
  try {
    reply({ json: work(data) });
  } catch (error) {
    const crashed = error instanceof WebAssembly.RuntimeError || !(error instanceof Error);
    reply({ error: crashed ? "the solver failed, perhaps for lack of memory" : error.message, crashed });
  }
};
