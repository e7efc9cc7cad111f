/** The worker. It is sent the compiled library, and then one request at a time. */

import { initSync, Solver } from "../../pkg/fliptile";

export interface Request {
  task: "solve" | "explain" | "table" | "generate";
  puzzle: string;
  milliseconds: number;
  par?: number;
}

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

function work({ task, puzzle, milliseconds, par }: Request) {
  const solver = solvers.get(milliseconds) ?? new Solver(milliseconds);
  solvers.set(milliseconds, solver);
  return task === "generate" ? solver.generate(puzzle, par, Math.random() * 2 ** 32) : solver[task](puzzle);
}

onmessage = ({ data }: MessageEvent<Request | WebAssembly.Module>) => {
  try {
    if ("task" in data) reply({ json: work(data) });
    else initSync({ module: data });
  } catch (error) {
    const crashed = error instanceof WebAssembly.RuntimeError || !(error instanceof Error);
    reply({ error: crashed ? "the solver failed, perhaps for lack of memory" : error.message, crashed });
  }
};
