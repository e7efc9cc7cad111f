/** The states that a light steps through. The page holds a state as its place among them, from 0. */

import { isWiring, type Puzzle, type State, type States } from "./types";

/** The most numbers that are offered as a list. */
export const MAX_LISTED = 15;

/** 0, 1, 2 and so on. */
export const numbers = (count: number) => Array.from({ length: count }, (_, at) => at);

export class Dial {
  /** `Infinity` for a counter, whose place is its value. */
  readonly count: number;
  private readonly first: number = 0;
  private readonly names?: string[];

  /** `states` must be as the library writes them. */
  constructor(readonly states: States) {
    if (Array.isArray(states)) [this.names, this.count] = [states, states.length];
    else if (typeof states === "number") this.count = states;
    else if (states === "integers") this.count = Infinity;
    else {
      const [first, last] = states.split("..").map(Number);
      [this.first, this.count] = [first, last - first + 1];
    }
  }

  /** Whether it is just off or on. */
  get isSwitch(): boolean {
    return this.states === 2;
  }

  /** The place of the state named 0, or else of the first. */
  get off(): number {
    return this.has(this.place(0)) ? this.place(0) : 0;
  }

  name(place: number): State {
    return this.names?.[place] ?? this.first + place;
  }

  /** What a player calls it. */
  label(place: number): string {
    return this.isSwitch ? ["off", "on"][place] : String(this.name(place));
  }

  /** All places, unless they are too many to offer as a list. */
  get places(): number[] | undefined {
    return this.names || this.count <= MAX_LISTED ? numbers(this.count) : undefined;
  }

  place(name: State): number {
    return this.names?.indexOf(String(name)) ?? Number(name) - this.first;
  }

  has(place: number): boolean {
    return Number.isInteger(place) && (this.count === Infinity || (place >= 0 && place < this.count));
  }

  /** The place brought within one turn of the dial. */
  wrapped(place: number): number {
    return this.count === Infinity ? place : ((place % this.count) + this.count) % this.count;
  }
}

/** The states that all lights have, if they are alike. */
export function commonDial({ states }: Puzzle): Dial | undefined {
  return typeof states === "object" && !Array.isArray(states) ? undefined : new Dial(states);
}

/** The states of one light. */
export function dialOf(puzzle: Puzzle, light: number): Dial {
  const name = isWiring(puzzle) ? puzzle.lights[light] : "";
  return commonDial(puzzle) ?? new Dial((puzzle.states as Record<string, States>)[name]);
}
