/** What a board shows, in pictures and in words alike. */

import { lightsOf } from "../model/lights";
import type { Dial } from "../model/states";
import type { Puzzle, Run } from "../model/types";
import { counted } from "../model/words";

export interface Scene {
  puzzle: Puzzle;
  /** In place of the puzzle's start. Empty draws no states at all. */
  states?: number[];
  /** How often to press each button. It may have gaps. */
  presses?: number[];
  /** A certificate. */
  weights?: number[];
  /** The button to press next. */
  next?: number;
}

/** How one light looks, with its button on a grid. */
export interface Look {
  dial: Dial;
  state?: number;
  hole: boolean;
  locked: boolean;
  ignored: boolean;
  presses: number;
  weight: number;
  next: boolean;
}

/** The position with these runs marked, and the first of them framed. */
export function sceneWith(puzzle: Puzzle, runs: Run[]): Scene {
  const presses: number[] = [];
  for (const [button, times] of runs) presses[button] = times;
  return { puzzle, presses, next: runs.at(0)?.[0] };
}

export const goalScene = (puzzle: Puzzle): Scene => ({
  puzzle,
  states: lightsOf(puzzle).map((light) => light.target),
});

export function lookOf({ puzzle, states, presses, weights, next }: Scene, at: number): Look {
  const { dial, state, hole, locked, ignored } = lightsOf(puzzle)[at];
  const marks = { presses: presses?.[at] ?? 0, weight: weights?.[at] ?? 0, next: next === at };
  return { dial, state: states ? states[at] : state, hole, locked, ignored, ...marks };
}

/** A button's marks in words, for screen readers. */
export function describePresses({ presses, next }: Pick<Look, "presses" | "next">): string[] {
  const often = Math.abs(presses) > 1 ? ` ${counted(Math.abs(presses), "time")}` : "";
  return [...(presses ? [(presses > 0 ? "press" : "move back") + often] : []), ...(next ? ["next"] : [])];
}

/** A look in words, for screen readers. */
export function describe(look: Look): string[] {
  const { dial, state, weight } = look;
  if (look.hole) return ["hole"];
  const words = [
    state !== undefined && (dial.isSwitch ? "" : "state ") + dial.label(state),
    look.locked && "locked",
    look.ignored && "may end in any state",
    ...describePresses(look),
    weight && (dial.isSwitch && weight === 1 ? "marked" : `marked with weight ${weight}`),
  ];
  return words.filter((word) => typeof word === "string");
}

const COLOURS = ["#2c3650", "#ffc94d", "#62c8f2", "#f79ab8", "#8fdc9a", "#c3a8ff", "#ff9f66", "#d5dbe8"];

export const isBright = ({ dial, state = dial.off }: Pick<Look, "dial" | "state">) => state !== dial.off;

/** Off is dark and all other states are bright. Unless it is a switch, a light bears its state's name too. */
export function colourOf({ dial, state = dial.off }: Pick<Look, "dial" | "state">) {
  const steps = Math.abs(dial.wrapped(state - dial.off));
  return COLOURS[steps && 1 + ((steps - 1) % (COLOURS.length - 1))];
}
