/** A Flip board of random shapes is a wiring to the library, which names each light and its button `ROW COL`. */

import { commonDial } from "./states";
import { isWiring, type Grid, type Puzzle, type Wiring } from "./types";

const known = new WeakMap<Puzzle, Puzzle>();

/** The puzzle as it is drawn and named. The rule of a grid that stands for a wiring means nothing. */
export function asDrawn(puzzle: Puzzle): Puzzle {
  if (!isWiring(puzzle)) return puzzle;
  if (!known.has(puzzle)) known.set(puzzle, gridOf(puzzle) ?? puzzle);
  return known.get(puzzle)!;
}

function gridOf(wiring: Wiring): Grid | undefined {
  const { lights, buttons, start, goal } = wiring;
  const [rows, cols] = lights.at(-1)!.split(" ").map(Number);
  const isCell = (name: string, at: number) =>
    name === `${Math.floor(at / cols) + 1} ${(at % cols) + 1}` && name === buttons[at].name;
  const isPlain = commonDial(wiring)?.isSwitch && !wiring.ignored.length && !wiring.both_ways;
  if (!isPlain || buttons.length !== lights.length || rows * cols !== lights.length) return undefined;
  if (!lights.every(isCell)) return undefined;
  const inRows = <T>(cells: T[]) =>
    Array.from({ length: rows }, (_, row) => cells.slice(row * cols, (row + 1) * cols));
  const pattern = { start: inRows(start), goal: Array.isArray(goal) ? inRows(goal) : goal };
  return { version: 1, states: 2, rule: "cross", wrap: "none", locked: [], ignored: [], ...pattern };
}
