/** The words that several parts of the page share. */

import { lightsOf } from "./lights";
import { isWiring, type Puzzle } from "./types";

export const grouped = (number: number | bigint) => number.toLocaleString("en");

export const counted = (count: number, noun: string) =>
  `${grouped(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;

export const stateName = (puzzle: Puzzle, state: number) =>
  puzzle.states > 2 ? `state ${state}` : state ? "on" : "off";

export function buttonName(puzzle: Puzzle, button: number): string {
  if (isWiring(puzzle)) return puzzle.buttons[button].name;
  const { row, place } = lightsOf(puzzle)[button];
  return `row ${row + 1}, ${puzzle.rule === "hex" ? "place" : "column"} ${place + 1}`;
}

export function goalName(puzzle: Puzzle, goal = puzzle.goal): string {
  if (typeof goal !== "number") return goal === "same" ? "all the same" : "a pattern";
  return puzzle.states > 2 ? `all ${goal}` : `all ${stateName(puzzle, goal)}`;
}

/** A weight as the equal number nearest to 0, which is how the library's reasons give it. */
export const signed = (weight: number, states: number) => (2 * weight > states ? weight - states : weight);

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const capital = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

export const sentence = (words: string) => capital(words) + (/[.?]$/.test(words) ? "" : ".");
