/** What crosses to and from the library. A puzzle is its JSON form, as `Puzzle::to_json` writes it. */

/** Their number, a range like `1..4`, `integers`, or their names. */
export type States = number | string | string[];

/** A state by its name: a number, or one of a list of names. */
export type State = number | string;

/** An entry for each cell: in rows or, on a board of layers, in layers of rows. */
export type Cells<T> = T[][] | T[][][];

/** `[ROW, COL]` or `[LAYER, ROW, COL]`, from 1. */
export type Place = number[];

interface Common {
  version: 1;
  walls?: boolean;
  lit_only?: boolean;
}

export interface Grid extends Common {
  states: States;
  rule: string;
  wrap: string;
  layers?: number;
  columns?: number[][];
  /** `null` at holes. */
  start: Cells<State | null>;
  /** One state for all lights, `same`, or a pattern. */
  goal: State | Cells<State | null>;
  locked: Place[];
  ignored: Place[];
  both_ways?: boolean | Place[];
  costs?: number | Cells<number | null>;
  at_most?: number | Cells<number | null>;
}

export interface Button {
  name: string;
  steps: Record<string, number>;
}

export interface Wiring extends Common {
  /** Those of all lights, or each light's own, by name. */
  states: States | Record<string, States>;
  lights: string[];
  buttons: Button[];
  start: State[];
  /** One state for all lights, `same`, or a pattern. */
  goal: State | State[];
  ignored: string[];
  both_ways?: boolean | string[];
  costs?: number | number[];
  at_most?: number | (number | null)[];
}

export type Puzzle = Grid | Wiring;

export const isWiring = (puzzle: Puzzle): puzzle is Wiring => "buttons" in puzzle;

/** A button, and how often it is pressed. Negative times turn it back. */
export type Run = [button: number, times: number];

export interface Solution {
  status: "optimal" | "feasible";
  /** In an order in which they can be made. */
  runs: Run[];
  count: number;
  /** The count, unless presses have costs. */
  cost: number;
  /** Of the cost. */
  lowerBound: number;
  /** In decimal, where it is known. */
  solutions: string | null;
}

export interface Impossibility {
  status: "impossible";
  /** The certificate, unless a search is the only evidence. */
  weights: number[] | null;
  modulus: number | null;
  reason: string;
}

export type Answer = Solution | Impossibility;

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
