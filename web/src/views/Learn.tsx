import { Picture } from "../board/Picture";
import type { Scene } from "../board/scene";
import type { ChaseTable, Figure, Grid, Puzzle, Step } from "../model/types";
import { Card } from "../parts/Card";
import { Chase, mayChase } from "../parts/Chase";
import { Key } from "../parts/Key";
import { useStudy, Waiting } from "../parts/study";
import type { Session } from "../session/session";

export function Learn({ session }: { session: Session }) {
  const { puzzle, moves } = session.game;
  return (
    <>
      <div class="cards">
        <Key puzzle={puzzle} standsAlone />
        <Explanation puzzle={puzzle} hasMoves={moves.length > 0} />
      </div>
      <div class="cards">{mayChase(puzzle) && <ChaseCard grid={puzzle} />}</div>
    </>
  );
}

function Explanation({ puzzle, hasMoves }: { puzzle: Puzzle; hasMoves: boolean }) {
  const job = useStudy<Step[]>("explain", puzzle);
  return (
    <Card title="This puzzle, step by step">
      {hasMoves && (
        <p class="muted">This starts from the puzzle as it was before your presses, which are kept.</p>
      )}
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
    </Card>
  );
}

function sceneOf(puzzle: Puzzle, { kind, pattern }: Figure): Scene {
  return kind === "presses" || kind === "weights"
    ? { puzzle, states: [], [kind]: pattern }
    : { puzzle, states: pattern };
}

/** Absent where the library has no table for the board. */
function ChaseCard({ grid }: { grid: Grid }) {
  const job = useStudy<ChaseTable>("table", grid);
  return (
    !job.error && (
      <Card title="Chasing the lights">
        <Chase grid={grid} job={job} />
      </Card>
    )
  );
}
