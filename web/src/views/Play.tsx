import { useMemo, useState } from "preact/hooks";
import { sceneWith } from "../board/scene";
import { isSolved } from "../engine/library";
import { isShortest, pressesIn, withMoves } from "../model/game";
import { lightsOf } from "../model/lights";
import { isWiring, type ChaseTable, type Grid, type Run } from "../model/types";
import { parWords, searchVerdict } from "../model/verdict";
import { counted, goalWords, runWords } from "../model/words";
import { Card } from "../parts/Card";
import { Chase, mayChase } from "../parts/Chase";
import { Instruction } from "../parts/Console";
import { Action, Counter } from "../parts/fields";
import { Key } from "../parts/Key";
import { Modal } from "../parts/Modal";
import { Screen } from "../parts/Screen";
import { Settings } from "../parts/Settings";
import { useStudy } from "../parts/study";
import type { Session } from "../session/session";

const MAX_PAR = 99_999;

export function Play({ session }: { session: Session }) {
  const { game, position, route, isHinted, maker } = session;
  const { puzzle, moves } = game;
  const isWon = useMemo(() => isSolved(position), [position]);
  const [par, setPar] = useState(6);
  const [showsTable, setShowsTable] = useState(false);
  const [wantsBack, setWantsBack] = useState(false);
  const mayTurnBack = !isWiring(puzzle) && !!puzzle.both_ways;

  const hinted = isHinted ? route?.ahead.at(0) : undefined;
  const scene = useMemo(() => sceneWith(position, hinted ? [hinted] : []), [position, hinted]);
  const made = pressesIn(moves);
  const press = (press: Run) => (isWon && made ? undefined : session.move(press));
  const signAt = (cell: number) =>
    cell === hinted?.[0] ? Math.sign(hinted[1]) : mayTurnBack && wantsBack ? -1 : 1;

  return (
    <>
      <Screen
        {...{ session, scene }}
        onTap={(cell) => lightsOf(puzzle)[cell].hole || press([cell, signAt(cell)])}
        onPress={press}
        verdict={{
          heading: (isWon && made ? "Solved in " : "") + counted(made, "move"),
          detail: `${goalWords(puzzle)} ${parWords(puzzle, session.first, session.search, isWon ? made : undefined)}`,
        }}
        instruction={
          <>
            <Instruction>
              {isWon ? "The goal is reached." : isHinted ? hintWords(session) : "Tap a button to press it."}
            </Instruction>
            {isWon && <button onClick={() => maker.make(par)}>New level</button>}
            {mayTurnBack && !isWon && (
              <button
                aria-label="Taps move back"
                aria-pressed={wantsBack}
                onClick={() => setWantsBack(!wantsBack)}
              >
                ↶
              </button>
            )}
          </>
        }
        controls={
          <>
            <Action run={made > 0 && (() => session.replace(withMoves(game, [])))}>Restart</Action>
            <Action run={session.undo}>Undo</Action>
            {mayChase(puzzle) && <Action run={() => setShowsTable(true)}>Table</Action>}
            <Action class="primary" run={!isWon && session.hint}>
              Hint
            </Action>
          </>
        }
      />
      <div class="cards">
        <Card title="Another level">
          <div class="fields">
            <Counter label="Par" value={par} min={1} max={MAX_PAR} onChange={setPar} />
            <button onClick={() => (maker.make(par), scrollTo(0, 0))}>Make a level</button>
          </div>
        </Card>
        <Key puzzle={puzzle} />
        <Settings session={session} />
      </div>
      {showsTable && mayChase(puzzle) && <TableDialog grid={puzzle} onClose={() => setShowsTable(false)} />}
    </>
  );
}

function hintWords({ game, route, search }: Session) {
  if (!route)
    return (
      search.error ??
      (search.running ? "Looking for a way…" : `${searchVerdict(search).heading}, with no hint.`)
    );
  if (route.answer.status === "impossible") return "No presses can win from here.";
  const left = counted(pressesIn(route.ahead), "move");
  const proof = isShortest(route.answer)
    ? `The best way takes ${left}.`
    : `This way takes ${left}; it may not be the best.`;
  return (
    <>
      <strong>{runWords(game.puzzle, route.ahead[0])}.</strong> {proof}
    </>
  );
}

function TableDialog({ grid, onClose }: { grid: Grid; onClose: () => void }) {
  const job = useStudy<ChaseTable>("table", grid);
  return (
    <Modal
      title="Chasing the lights"
      actions={<button class="primary">Back to the game</button>}
      onSubmit={onClose}
      onClose={onClose}
    >
      <Chase grid={grid} job={job} />
    </Modal>
  );
}
