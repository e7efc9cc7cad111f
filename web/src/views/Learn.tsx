import { useMemo } from "preact/hooks";
import { Picture } from "../board/Picture";
import type { Scene } from "../board/scene";
import { useJob, type Job, type Task } from "../engine/job";
import type { ChaseTable, Figure, Grid, Puzzle, Step } from "../model/types";
import { Working } from "../parts/Working";
import type { Session } from "../session";

const LIMIT_MS = 10_000;

function useStudy<T>(task: Task<T>["task"], puzzle: Puzzle) {
  return useJob(useMemo<Task<T>>(() => ({ task, puzzle, limits: [LIMIT_MS] }), [task, puzzle]));
}

export function Learn({ session: { puzzle } }: { session: Session }) {
  return (
    <div class="workspace">
      <Explanation puzzle={puzzle} />
      <Chasing puzzle={puzzle} />
    </div>
  );
}

function Explanation({ puzzle }: { puzzle: Puzzle }) {
  const job = useStudy<Step[]>("explain", puzzle);
  return (
    <section class="card" aria-labelledby="explanation">
      <h2 id="explanation">This puzzle, step by step</h2>
      <Waiting job={job} />
      <ol class="lesson">
        {job.result?.map(({ title, words, figures }, at) => (
          <li key={at}>
            <h3>{title}</h3>
            <p>{words}</p>
            <div class="figures">
              {figures.map((figure) => (
                <figure key={figure.title}>
                  <Picture scene={sceneOf(puzzle, figure)} />
                  <figcaption>{figure.title}</figcaption>
                </figure>
              ))}
            </div>
          </li>
        ))}
      </ol>
    </section>
  );
}

function sceneOf(puzzle: Puzzle, { kind, pattern }: Figure): Scene {
  return kind === "presses" || kind === "weights"
    ? { puzzle, states: [], [kind]: pattern }
    : { puzzle, states: pattern };
}

function Chasing({ puzzle }: { puzzle: Puzzle }) {
  const job = useStudy<ChaseTable>("table", puzzle);
  const { entries = [], complete } = job.result ?? {};
  const shifts = entries.some((entry) => entry.shift !== 0);
  const row = (states: number[]): Grid => ({ ...ONE_ROW, states: puzzle.states, start: [states] });
  return (
    <section class="card" aria-labelledby="chasing">
      <h2 id="chasing">The chase table</h2>
      {job.error ? <p class="muted">{job.error}</p> : <Waiting job={job} />}
      {job.result && (
        <ol class="method">
          <li>
            Chase: row by row from the top, press below each wrong light until it is right.
            {puzzle.goal === "same" && " Aim for state 0 at first."}
          </li>
          <li>
            {complete
              ? "If the last row is still wrong, find it below."
              : "Find the entry whose leftmost wrong light is in the same place as your last row's."}{" "}
            If no entry fits, the board is impossible.
          </li>
          <li>
            Make that entry's presses in the first row.
            {shifts && " Move the state that you aim for on by the number under Aim."}
          </li>
          <li>
            {complete
              ? "Chase again. That solves it, though maybe not in the fewest presses."
              : "Chase again, and go back to 2 until it is solved."}
          </li>
        </ol>
      )}
      {entries.length > 0 && (
        <table class="chase">
          <thead>
            <tr>
              <th scope="col">Last row</th>
              <th scope="col">Press in row 1</th>
              {shifts && <th scope="col">Aim</th>}
            </tr>
          </thead>
          <tbody>
            {entries.map(({ lastRow, firstRow, shift }, at) => (
              <tr key={at}>
                <td>
                  <Picture scene={{ puzzle: row(lastRow) }} />
                </td>
                <td>
                  <Picture scene={{ puzzle: row(lastRow), states: [], presses: firstRow }} />
                </td>
                {shifts && <td>+{shift}</td>}
              </tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

const ONE_ROW = { version: 1 as const, rule: "cross", wrap: "none", goal: 0, locked: [], ignored: [] };

function Waiting({ job }: { job: Job<unknown> }) {
  if (job.running || job.result || job.error) return <Working job={job} />;
  return (
    <div class="row">
      <p class="muted">Stopped before it was ready.</p>
      <button onClick={job.restart}>Try again</button>
    </div>
  );
}
