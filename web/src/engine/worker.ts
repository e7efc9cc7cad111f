/** The worker. It is sent one request at a time. */

import { initSync as startSolver, Solver } from "../../pkg/solver";
import { initSync as startStudy, Study } from "../../pkg/study";

export interface Request {
  task: "solve" | "explain" | "table" | "generate";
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

function work(order: Order) {
  const { task, module, puzzle, milliseconds, par } = order;
  if (task === "solve") return solve(order);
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
