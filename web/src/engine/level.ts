import { useEffect, useState } from "preact/hooks";
import type { Puzzle } from "../model/types";
import { useJob, type Task } from "./job";

const LIMIT_MS = 30_000;

/** Makes random solvable boards of the puzzle's kind. One that comes after the puzzle changed is dropped. */
export function useLevelMaker(
  puzzle: Puzzle,
  onLevel: (level: Puzzle) => void,
  onFailure: (why: string) => void,
) {
  const [asked, setAsked] = useState<Task<Puzzle>>();
  const task = asked?.puzzle === puzzle ? asked : undefined;
  const job = useJob(task);
  useEffect(() => {
    if (!asked || job.running) return;
    setAsked(undefined);
    if (job.result) onLevel(job.result);
    else if (job.isStopped) onFailure("Stopped before a level was made.");
    else if (task) onFailure(job.error ?? `No such level was found in ${LIMIT_MS / 1000} seconds.`);
  }, [job, onLevel, onFailure, asked, task]);
  return {
    /** Only while a level is wanted. */
    job: task && job,
    make: (par?: number) => setAsked({ task: "generate", puzzle, par, limitsMs: [LIMIT_MS] }),
  };
}
