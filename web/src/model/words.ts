/** The words that several parts of the page share. */

import { asDrawn } from "./cells";
import { lightsOf } from "./lights";
import { commonDial, dialOf } from "./states";
import { isWiring, type Button, type Puzzle, type Run, type Wiring } from "./types";

export const RULES: Record<string, string> = {
  cross: "Cross",
  diagonal: "Diagonal",
  king: "King",
  knight: "Knight",
  rowcol: "Row and column",
  hex: "Hex",
};

/** Each wrap's name in a list, and in a sentence. */
export const WRAPS: Record<string, [string, string]> = {
  none: ["None", "edges that do not wrap"],
  horizontal: ["Left to right", "edges that wrap from left to right"],
  vertical: ["Top to bottom", "edges that wrap from top to bottom"],
  both: ["Both (torus)", "edges that wrap both ways"],
  cube: ["Cube", "the shape of a cube"],
};

export const ruleWords = (rule: string) => `the ${RULES[rule]?.toLowerCase() ?? rule} rule`;

export const grouped = (number: number | bigint) => number.toLocaleString("en");

export const counted = (count: number, noun: string) =>
  `${grouped(count)} ${noun}${count === 1 ? "" : noun.endsWith("s") ? "es" : "s"}`;

export const signed = (number: number) => (number < 0 ? `−${-number}` : `+${number}`);

export function lightName(given: Puzzle, light: number): string {
  const puzzle = asDrawn(given);
  if (isWiring(puzzle)) return puzzle.lights[light];
  const { layer, row, place } = lightsOf(puzzle)[light];
  const within = `row ${row + 1}, ${puzzle.rule === "hex" ? "place" : "column"} ${place + 1}`;
  return puzzle.layers ? `layer ${layer + 1}, ${within}` : within;
}

export function buttonName(given: Puzzle, button: number): string {
  const puzzle = asDrawn(given);
  return isWiring(puzzle) ? puzzle.buttons[button].name : lightName(puzzle, button);
}

/** Between these marks, a name that is written right to left cannot reorder the words around it. */
const isolated = (name: string) => `\u2068${name}\u2069`;

/** What one press does, like `Owl +1, Fox −1`. */
export function stepsWords(wiring: Wiring, { steps }: Button): string {
  const moved = wiring.lights.flatMap((name, light) => {
    if (!Object.hasOwn(steps, name) || !steps[name]) return [];
    const { count, isSwitch } = dialOf(wiring, light);
    if (isSwitch && !wiring.walls) return `flips ${isolated(name)}`;
    // On a dial that goes round, most of a turn forward is seen as a short way back.
    const step = !wiring.walls && steps[name] > count / 2 ? steps[name] - count : steps[name];
    return `${isolated(name)}\u00a0${signed(step)}`;
  });
  return moved.join(", ") || "moves nothing";
}

/** Like `; costs 2; 3 presses left`, for a button that has a cost or a limit. */
export function priceWords({ costs, at_most: limits }: Wiring, button: number): string {
  const [cost, limit] = [costs, limits].map((all) => (Array.isArray(all) ? all[button] : all) ?? undefined);
  return (
    (cost === undefined ? "" : `; costs ${cost}`) +
    (limit === undefined ? "" : `; ${counted(limit, "press")} left`)
  );
}

/** What to do, like `Press row 1, column 2` or `Move Crank back 3 times`. */
export function runWords(given: Puzzle, [button, times]: Run): string {
  const puzzle = asDrawn(given);
  const name = isWiring(puzzle) ? isolated(buttonName(puzzle, button)) : buttonName(puzzle, button);
  const size = Math.abs(times);
  const often =
    size === 1 ? "" : size === 2 ? " twice" : `${isWiring(puzzle) ? "" : ","} ${grouped(size)} times`;
  return (times > 0 ? `Press ${name}` : `Move ${name} back`) + often;
}

/** Like `all off`. */
export function goalName(puzzle: Puzzle): string {
  if (Array.isArray(puzzle.goal)) return "a pattern";
  if (puzzle.goal === "same") return "all the same";
  const dial = commonDial(puzzle);
  return `all ${dial ? dial.label(dial.place(puzzle.goal)) : puzzle.goal}`;
}

export function goalWords(puzzle: Puzzle): string {
  if (!Array.isArray(puzzle.goal)) return `Goal: ${goalName(puzzle)}.`;
  return isWiring(puzzle) ? "Goal: as under each dial." : "Goal: the small pattern.";
}

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

export const capital = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

export const sentence = (words: string) => capital(words) + (/[.?]$/.test(words) ? "" : ".");
