import { useEffect, useState } from "preact/hooks";
import type { Puzzle } from "../model/types";
import { useJob, type Task } from "./job";

const LIMIT_MS = 30_000;

/** Makes random solvable boards of the puzzle's kind. One that comes after the puzzle changed is dropped. */
export function useLevelMaker(puzzle: Puzzle, onLevel: (level: Puzzle) => void) {
  const [asked, setAsked] = useState<Task<Puzzle>>();
  const task = asked?.puzzle === puzzle ? asked : undefined;
  const job = useJob(task);
  useEffect(() => {
    if (job.result) onLevel(job.result);
    if (job.result || (asked && !task)) setAsked(undefined);
  }, [job.result, onLevel, asked, task]);
  return {
    /** Only while a level is wanted. */
    job: task && job,
    make: (par?: number) => setAsked({ task: "generate", puzzle, par, limitsMs: [LIMIT_MS] }),
  };
}
