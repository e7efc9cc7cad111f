/** What a board shows, in pictures and in words alike. */

import { lightsOf } from "../model/lights";
import type { Puzzle } from "../model/types";
import { counted, signed, stateName } from "../model/words";

export interface Scene {
  puzzle: Puzzle;
  /** In place of the puzzle's start. Empty draws no states at all. */
  states?: number[];
  presses?: number[];
  /** A certificate. */
  weights?: number[];
  /** The button to press next. */
  next?: number;
}

/** How one light looks, with its button on a grid. */
export interface Look {
  state?: number;
  hole: boolean;
  locked: boolean;
  ignored: boolean;
  presses: number;
  weight: number;
  next: boolean;
}

export function lookOf({ puzzle, states, presses, weights, next }: Scene, at: number): Look {
  const { state, hole, locked, ignored } = lightsOf(puzzle)[at];
  const weight = signed(weights?.[at] ?? 0, puzzle.states);
  const shown = states ? states[at] : state;
  return { state: shown, hole, locked, ignored, presses: presses?.[at] ?? 0, weight, next: next === at };
}

/** A look in words, for screen readers. */
export function describe(puzzle: Puzzle, look: Partial<Look>): string[] {
  if (look.hole) return ["hole"];
  const words = [
    look.state !== undefined && stateName(puzzle, look.state),
    look.locked && "locked",
    look.ignored && "may end in any state",
    look.presses && (look.presses > 1 ? `press ${counted(look.presses, "time")}` : "press"),
    look.next && "next",
    look.weight && (puzzle.states > 2 ? `marked with weight ${look.weight}` : "marked"),
  ];
  return words.filter((word) => typeof word === "string");
}

const COLOURS = ["#2c3650", "#ffc94d", "#62c8f2", "#f79ab8", "#8fdc9a", "#c3a8ff", "#ff9f66", "#d5dbe8"];

/** State 0 is dark and all others are bright. Above two states, lights bear their numbers too. */
export const colourOf = (state = 0) => COLOURS[state && 1 + ((state - 1) % (COLOURS.length - 1))];
