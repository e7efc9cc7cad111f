import { useMemo, useState } from "preact/hooks";
import { GridBoard } from "../board/GridBoard";
import { WiringBoard } from "../board/WiringBoard";
import { solving, useJob, type Job } from "../engine/job";
import { useLevelMaker } from "../engine/level";
import { after, isSolved } from "../engine/library";
import { canPress } from "../model/lights";
import { isWiring, type Answer, type Puzzle, type Solution } from "../model/types";
import { buttonName, counted, goalName, grouped } from "../model/words";
import { Action, Counter } from "../parts/fields";
import { GoalCard } from "../parts/GoalCard";
import { Settings } from "../parts/Settings";
import { Working } from "../parts/Working";
import type { Session } from "../session";

/** Nobody has asked for the par, so it is not sought for long. */
const PAR_LIMITS_MS = [100, 3_000];
const MOST_PAR = 99_999;

export function Play({ session }: { session: Session }) {
  const { puzzle, moves } = session;
  const position = useMemo(() => after(puzzle, moves), [puzzle, moves]);
  const isWon = useMemo(() => isSolved(position), [position]);
  const level = useJob(useMemo(() => solving(puzzle, PAR_LIMITS_MS), [puzzle])).result;
  const maker = useLevelMaker(puzzle, session.change);
  const [par, setPar] = useState(6);

  const [askedAt, setAskedAt] = useState<Puzzle>();
  const isAsked = askedAt === position;
  const hint = useJob(useMemo(() => (isAsked ? solving(position) : undefined), [isAsked, position]));
  const next = hintedButton(hint.result);
  const scene = useMemo(() => {
    const presses = next === undefined ? undefined : Object.assign<number[], object>([], { [next]: 1 });
    return { puzzle: position, presses, next };
  }, [position, next]);

  const setMoves = (moves: number[]) => session.set({ moves });
  const press = (button: number) => !isWon && canPress(puzzle, button) && setMoves([...moves, button]);

  return (
    <div class="workspace">
      <div class="stage">
        {isWiring(position) ? (
          <WiringBoard scene={scene} wiring={position} onButton={press} />
        ) : (
          <GridBoard scene={scene} grid={position} onTap={press} />
        )}
        <p class="muted help">Press buttons until the lights are {goalName(puzzle)}.</p>
      </div>
      <div class="side">
        <section class="card">
          <div class="verdict" role="status" aria-label="Score">
            <h2>
              {isWon && moves.length
                ? `Solved in ${counted(moves.length, "move")}`
                : counted(moves.length, "move")}
            </h2>
            <p>{level && parWords(level, isWon ? moves.length : undefined)}</p>
            <p class="muted">{isAsked && hintWords(position, hint)}</p>
          </div>
          <Working job={hint} />
          <div class="row">
            <Action class="primary" run={!isWon && (isAsked ? hint.restart : () => setAskedAt(position))}>
              Hint
            </Action>
            <Action run={moves.length > 0 && (() => setMoves(moves.slice(0, -1)))}>Undo</Action>
            <Action run={moves.length > 0 && (() => setMoves([]))}>Restart</Action>
          </div>
        </section>
        <section class="card">
          <h2>Another level</h2>
          <div class="fields">
            <Counter label="Par" value={par} min={1} max={MOST_PAR} onChange={setPar} />
            <button onClick={() => maker.make(par)}>New level</button>
          </div>
          <Working job={maker.job} />
        </section>
        <GoalCard puzzle={puzzle} />
        <Settings session={session} />
      </div>
    </div>
  );
}

/** Presses are as few as can be once the bound meets them, even while the tie is open. */
const isShortest = (answer?: Answer): answer is Solution =>
  !!answer && answer.status !== "impossible" && answer.count === answer.lowerBound;

function hintedButton(answer?: Answer): number | undefined {
  return isShortest(answer) && answer.count > 0 ? answer.presses.findIndex((times) => times > 0) : undefined;
}

function hintWords(position: Puzzle, { result: answer, running }: Job<Answer>): string {
  const button = hintedButton(answer);
  if (answer?.status === "impossible") return "No presses can help.";
  if (answer && button !== undefined) {
    return `Hint: press ${buttonName(position, button)}. The shortest way takes ${counted(answer.count, "more move")}.`;
  }
  return running ? "Looking for a shortest way…" : "No shortest way was proved in time, so there is no hint.";
}

function parWords(level: Answer, wonIn?: number): string {
  if (level.status === "impossible") return "This board is impossible. Try a new level.";
  const { count, lowerBound } = level;
  if (count === 0) return "This board is solved already. Try a new level.";
  if (count > lowerBound) return `Par is from ${grouped(lowerBound)} to ${grouped(count)}.`;
  const score =
    wonIn === undefined
      ? ""
      : wonIn === count
        ? " Nobody can do better."
        : ` You were ${wonIn - count} over.`;
  return `Par is ${grouped(count)}.${score}`;
}
