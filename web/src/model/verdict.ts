/** An answer in a player's words. */

import { bestOf, isShortest, type Plan } from "./game";
import { commonDial } from "./states";
import type { Impossibility, Puzzle, Solution } from "./types";
import { counted, goalWords, grouped, sentence } from "./words";

export interface Verdict {
  heading: string;
  detail: string;
}

/** What is known of a search that is over or under way. */
interface Search {
  running: boolean;
  isStopped?: boolean;
  error?: string;
}

export const markedIn = ({ weights }: Impossibility) => weights?.filter(Boolean).length ?? 0;

/** Short enough for two lines of a phone. */
export function whyImpossible(puzzle: Puzzle, answer: Impossibility): string {
  const marked = markedIn(answer);
  if (!marked) return sentence(answer.reason);
  if (marked === 1) return "No presses bring the marked light to its goal.";
  return commonDial(puzzle)?.isSwitch && answer.modulus === 2
    ? `Every press flips an even number of the ${grouped(marked)} marked lights, but an odd number must change.`
    : `No presses can put all of the ${grouped(marked)} marked lights right at once.`;
}

/** Why there is no result, or none that is final. */
export function searchVerdict({ running, isStopped, error }: Search): Verdict {
  if (error) return { heading: "No answer", detail: error };
  if (running) return { heading: "Searching…", detail: "" };
  return { heading: isStopped ? "Stopped" : "Time ran out", detail: "Nothing was found by then." };
}

function proofWords(puzzle: Puzzle, answer: Solution, search: Search): string {
  const hasCosts = puzzle.costs !== undefined;
  if (isShortest(answer))
    return hasCosts ? `Proved the cheapest, at ${grouped(answer.cost)}.` : "Proved the fewest.";
  const bound = `${hasCosts ? "a cost of " : ""}${grouped(answer.lowerBound)}`;
  const state = search.running
    ? ""
    : `${search.error ? "The search failed" : searchVerdict(search).heading}. `;
  return `${state}Not proved the ${hasCosts ? "cheapest" : "fewest"}: it takes at least ${bound}.`;
}

/** `made` is the number of presses that lead to the plan's position. */
export function verdictOf(puzzle: Puzzle, plan: Plan | undefined, search: Search, made = 0): Verdict {
  if (!plan) return searchVerdict(search);
  const { answer, shorter } = plan;
  if (answer.status === "impossible") {
    return { heading: made ? "Impossible from here" : "Impossible", detail: whyImpossible(puzzle, answer) };
  }
  if (!answer.count)
    return { heading: made ? "Solved" : "Nothing to press", detail: `${goalWords(puzzle)} It is reached.` };
  const heading = counted(answer.count, made ? "more press" : "press");
  if (shorter) return { heading, detail: `These work, but a better way takes ${grouped(shorter.count)}.` };
  if (!isShortest(answer)) return { heading, detail: proofWords(puzzle, answer, search) };
  const context = made ? `From here, after ${counted(made, "press")}.` : goalWords(puzzle);
  return { heading, detail: `${proofWords(puzzle, answer, search)} ${context}` };
}

/** The par of a level, and the score against it of a game that was won in `wonIn` presses. */
export function parWords(puzzle: Puzzle, plan: Plan | undefined, search: Search, wonIn?: number): string {
  const answer = plan && bestOf(plan);
  if (!answer) return search.running ? "" : `${searchVerdict(search).heading}: no par.`;
  if (answer.status === "impossible") return "This board is impossible.";
  if (answer.count === 0) return "This board began solved.";
  const { cost, lowerBound } = answer;
  const par = `Par is ${puzzle.costs === undefined ? "" : "a cost of "}`;
  if (cost > lowerBound)
    return `${search.isStopped ? "Stopped. " : ""}${par}${grouped(lowerBound)} to ${grouped(cost)}.`;
  if (wonIn === undefined || puzzle.costs !== undefined) return `${par}${grouped(cost)}.`;
  return `${par}${grouped(cost)}. ${wonIn === cost ? "Nobody can do better." : `You were ${grouped(wonIn - cost)} over.`}`;
}
