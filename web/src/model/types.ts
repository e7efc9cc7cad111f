/** What crosses to and from the library. A puzzle is its JSON form, with every key written out. */

interface Common {
  version: 1;
  states: number;
}

export type Rows = (number | null)[][];

export interface Grid extends Common {
  rule: string;
  wrap: string;
  columns?: number[][];
  start: Rows;
  goal: number | "same" | Rows;
  locked: number[][];
  ignored: number[][];
}

export interface Button {
  name: string;
  steps: Record<string, number>;
}

export interface Wiring extends Common {
  lights: string[];
  buttons: Button[];
  start: number[];
  goal: number | "same" | number[];
  ignored: string[];
}

export type Puzzle = Grid | Wiring;

export const isWiring = (puzzle: Puzzle): puzzle is Wiring => "buttons" in puzzle;

export interface Reading {
  puzzle: Puzzle;
  notes: string[];
}

export interface Solution {
  status: "optimal" | "feasible";
  count: number;
  lowerBound: number;
  solutions: string;
  presses: number[];
}

export type Answer = Solution | { status: "impossible"; certificate: number[]; reason: string };

/** A change of one option that an error suggests. */
export interface Remedy {
  setting: string;
  action: "set" | "raise" | "lower" | "leave_out";
  value: string | null;
}

export interface Figure {
  title: string;
  kind: "lights" | "goal" | "presses" | "weights";
  pattern: number[];
}

export interface Step {
  title: string;
  words: string;
  figures: Figure[];
}

export interface ChaseTable {
  complete: boolean;
  entries: { lastRow: number[]; firstRow: number[]; shift: number }[];
}
