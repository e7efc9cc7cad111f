/** Why a puzzle is impossible, and the single changes that make it solvable. */

import { useMemo } from "preact/hooks";
import { useJob, type Task } from "../engine/job";
import { possibleFixes, type Fix } from "../model/fixes";
import { bestOf } from "../model/game";
import { commonDial } from "../model/states";
import { isWiring, type Impossibility, type Puzzle } from "../model/types";
import { markedIn } from "../model/verdict";
import { capital, goalName, ruleWords, sentence, WRAPS } from "../model/words";
import type { Session } from "../session/session";
import { Card } from "./Card";

const EACH_MS = 50;
/** Beyond this, a list of lights is no help in finding the miscopied one. */
const MAX_LISTED_LIGHTS = 8;

function impossibilityOf({ first }: Session) {
  const answer = first && bestOf(first);
  return answer?.status === "impossible" ? answer : undefined;
}

/** The changes that are found to make an impossible puzzle solvable. */
export function useFixes(session: Session): Fix[] {
  const [{ puzzle }, answer] = [session.game, impossibilityOf(session)];
  // While lights are being copied, most boards on the way are impossible.
  const isWanted = !session.brush;
  const fixes = useMemo(
    () => (answer && isWanted ? possibleFixes(puzzle, answer.weights) : []),
    [puzzle, answer, isWanted],
  );
  const task = useMemo(
    (): Task<number[]> | undefined =>
      fixes.length
        ? { task: "sift", puzzle: fixes.map((fix) => fix.puzzle), limitsMs: [EACH_MS] }
        : undefined,
    [fixes],
  );
  return useJob(task).result?.map((at) => fixes[at]) ?? [];
}

export function Causes({ session, fixes }: { session: Session; fixes: Fix[] }) {
  const [{ puzzle }, answer] = [session.game, impossibilityOf(session)];
  if (!answer) return null;
  const [lights, settings] = ["light", "setting"].map((cause) => fixes.filter((fix) => fix.cause === cause));
  const offer = (fixes: Fix[]) => (
    <div class="choices">
      {fixes.map((fix) => (
        <button key={fix.words} onClick={() => (session.change(fix.puzzle), scrollTo(0, 0))}>
          {capital(fix.words)}
        </button>
      ))}
    </div>
  );
  return (
    <Card title="If your game can be won">
      <h3>A light may be miscopied</h3>
      <p>
        Compare each with your game{markedIn(answer) > 0 && ", the marked ones first"}, and choose Edit to
        correct it.
        {lights.length > 0 && lights.length <= MAX_LISTED_LIGHTS && " Any one of these makes it solvable:"}
      </p>
      {lights.length <= MAX_LISTED_LIGHTS && offer(lights)}
      <h3>A setting may differ</h3>
      <p>
        {settingsWords(puzzle)}
        {settings.length > 0 && " It can be solved with any one of these:"}
      </p>
      {offer(settings)}
      <h3>The proof</h3>
      <p>{proofWords(puzzle, answer)}</p>
    </Card>
  );
}

function settingsWords(puzzle: Puzzle) {
  const goal = `the goal ${goalName(puzzle)}`;
  return isWiring(puzzle)
    ? `Check how far each lever moves each dial, and ${goal}.`
    : `This board has ${ruleWords(puzzle.rule)}, ${WRAPS[puzzle.wrap][1]} and ${goal}.`;
}

function proofWords(puzzle: Puzzle, answer: Impossibility) {
  const { modulus, reason } = answer;
  if (!markedIn(answer)) return sentence(reason);
  if (commonDial(puzzle)?.isSwitch && modulus === 2) {
    return "Count the marked lights that are wrong. The count is odd, and every press leaves it odd, so it never gets to 0.";
  }
  const kept = modulus
    ? `Every press changes that total by a multiple of ${modulus}, and it is no such multiple`
    : "No press changes that total, and it is not 0";
  return `Multiply the steps from each marked light to its goal by the number on its mark, and add up. ${kept}, so it never gets to 0.`;
}
