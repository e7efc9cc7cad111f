/** What all views share: the puzzle as it was entered, the presses made since, and the answers found on the way. */

import type { Answer, Puzzle, Run, Solution } from "./types";

/** An answer for one position of the game. */
export interface Plan {
  /** How many of the moves lead to that position. */
  from: number;
  answer: Answer;
  /** One that was found after the player had set out on `answer`, and that waits to be asked for. */
  shorter?: Solution;
}

export interface Game {
  puzzle: Puzzle;
  moves: Run[];
  /** By rising `from`. */
  plans: Plan[];
}

/** A plan that the moves have kept to, with what is left of it. */
export interface Route extends Plan {
  ahead: Run[];
}

/** Besides the first, only so many plans are kept, since all are stored at every tap. */
const RECENT_PLANS = 3;

export const newGame = (puzzle: Puzzle): Game => ({ puzzle, moves: [], plans: [] });

export const pressesIn = (runs: Run[]) => runs.reduce((sum, [, times]) => sum + Math.abs(times), 0);

export const isOrdered = (puzzle: Puzzle) => !!(puzzle.walls || puzzle.lit_only);

/** Presses are as few as can be once the bound meets them, even while the tie is open. */
export const isShortest = (answer: Answer) =>
  answer.status !== "impossible" && answer.cost === answer.lowerBound;

export const bestOf = (plan: Plan) => plan.shorter ?? plan.answer;

/** A plan is kept while the moves still lead through its position. */
export function withMoves(game: Game, moves: Run[]): Game {
  const changed = game.moves.findIndex((move, at) => move !== moves[at]);
  return { ...game, moves, plans: game.plans.filter(({ from }) => changed < 0 || from <= changed) };
}

/** The earliest plan that is still being followed. */
export function routeOf(game: Game): Route | undefined {
  for (const plan of game.plans) {
    const ahead = aheadOn(game, plan);
    if (ahead) return { ...plan, ahead };
  }
}

/** The runs that are still to make, unless a move has left the plan. */
function aheadOn({ puzzle, moves }: Game, { from, answer }: Plan): Run[] | undefined {
  const made = moves.slice(from);
  if (answer.status === "impossible") return made.length ? undefined : [];
  const left = answer.runs.map((run): Run => [...run]);
  const byButton = new Map(left.map((run) => [run[0], run]));
  let next = 0;
  for (const [button, times] of made) {
    const run = isOrdered(puzzle) ? left.at(next) : byButton.get(button);
    if (run?.[0] !== button || run[1] / times < 1) return undefined;
    run[1] -= times;
    if (run[1] === 0) next++;
  }
  return left.filter(([, times]) => times !== 0);
}

/** Takes in what a search found. The presses that a player has set out on are never changed unasked. */
export function withAnswer(game: Game, from: number, found: Answer): Game {
  const old = game.plans.find((plan) => plan.from === from);
  let plan: Plan = { from, answer: found };
  if (old && old.answer.status !== "impossible" && found.status !== "impossible") {
    const known = old.shorter ?? old.answer;
    const lowerBound = Math.max(known.lowerBound, found.lowerBound);
    const best = { ...(found.status === "optimal" || found.cost < known.cost ? found : known), lowerBound };
    if (game.moves.length === from || !aheadOn(game, old)) plan = { from, answer: best };
    else if (best.cost < old.answer.cost)
      plan = { from, answer: { ...old.answer, lowerBound }, shorter: best };
    else plan = { from, answer: { ...old.answer, lowerBound, status: best.status } };
  }
  const plans = [...game.plans.filter((other) => other !== old), plan];
  plans.sort((a, b) => a.from - b.from);
  const isKept = (other: Plan, at: number) =>
    other === plan || !other.from || at >= plans.length - RECENT_PLANS;
  return { ...game, plans: plans.filter(isKept) };
}

/** Goes back to where the plan began, to follow its shorter answer. */
export function withShorter(game: Game, plan: Plan): Game {
  return withAnswer(withMoves(game, game.moves.slice(0, plan.from)), plan.from, bestOf(plan));
}
