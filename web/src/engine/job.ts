import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import type { Puzzle } from "../model/types";
import { messageOf, sentence } from "../model/words";
import { Runner } from "./runner";
import type { Progress, Request } from "./worker";

/** Work for the library. It is tried under each time limit in turn, until its result is final. */
export interface Task<T> extends Pick<Request, "task" | "par"> {
  puzzle: Puzzle | Puzzle[];
  limitsMs: number[];
  isFinal?: (result: T) => boolean;
}

interface State<T> {
  running: boolean;
  /** By the user, and not by the time limit. */
  isStopped?: boolean;
  result?: T;
  error?: string;
  progress?: Progress & { seconds: number };
}

export interface Job<T> extends State<T> {
  stop: () => void;
  restart: () => void;
}

/** Runs a task, which must be memoised, in a worker of its own. No other task's result is ever given. */
export function useJob<T>(task: Task<T> | undefined): Job<T> {
  const [runner] = useState(() => new Runner());
  const [attempt, setAttempt] = useState(0);
  const run = useMemo(() => ({ task, attempt, control: new AbortController() }), [task, attempt]);
  const [latest, setLatest] = useState<{ task: Task<T>; state: State<T> }>();
  const state = task && latest?.task === task ? latest.state : { running: !!task };

  useEffect(() => () => runner.end(), [runner]);
  // A layout effect, so that the worker starts without waiting for the next frame.
  useLayoutEffect(() => {
    const { task, control } = run;
    if (!task) return;
    const update = (change: (state: State<T>) => State<T>) =>
      setLatest((old) => ({ task, state: change(old?.task === task ? old.state : { running: true }) }));
    if (run.attempt) update(({ result }) => ({ result, running: true }));
    void work(runner, task, control.signal, (change) => control.signal.aborted || update(change));
    return () => control.abort();
  }, [run, runner]);

  return {
    ...state,
    stop() {
      run.control.abort();
      if (task) setLatest({ task, state: { result: state.result, running: false, isStopped: true } });
    },
    restart: () => setAttempt(attempt + 1),
  };
}

async function work<T>(
  runner: Runner,
  { task, par, puzzle, limitsMs, isFinal = () => true }: Task<T>,
  signal: AbortSignal,
  update: (change: (state: State<T>) => State<T>) => void,
) {
  const began = performance.now();
  const onProgress = (progress: Progress) => {
    const seconds = Math.floor((performance.now() - began) / 1000);
    update((state) => ({ ...state, progress: { ...progress, seconds } }));
  };
  let error: string | undefined;
  try {
    for (const milliseconds of limitsMs) {
      const request = { task, par, milliseconds, puzzle: JSON.stringify(puzzle) };
      const json = await runner.run(request, signal, onProgress);
      if (json === undefined) continue;
      const result = JSON.parse(json) as T;
      update((state) => ({ ...state, result }));
      if (isFinal(result)) break;
    }
  } catch (failure) {
    error = sentence(messageOf(failure));
  }
  update(({ result }) => ({ result, error, running: false }));
}
