/** A puzzle as a flat list of lights, in the library's order, which is how it is drawn and edited. */

import { isWiring, type Grid, type Puzzle, type Rows } from "./types";

export interface Light {
  /** From 0. A wiring is one row. */
  row: number;
  /** The place in the row, from 0. */
  place: number;
  /** The drawn column; hexagons are two wide. */
  column: number;
  state: number;
  /** The state to reach, where the goal is a pattern. */
  target: number;
  hole: boolean;
  locked: boolean;
  ignored: boolean;
}

export const BLANK = { state: 0, target: 0, hole: false, locked: false, ignored: false };

const listed = new WeakMap<Puzzle, Light[]>();

export function lightsOf(puzzle: Puzzle): Light[] {
  const lights = listed.get(puzzle) ?? list(puzzle);
  listed.set(puzzle, lights);
  return lights;
}

function list(puzzle: Puzzle): Light[] {
  const targets = Array.isArray(puzzle.goal) ? puzzle.goal.flat() : [];
  const grid = isWiring(puzzle) ? undefined : puzzle;
  const rows = isWiring(puzzle) ? [puzzle.start] : puzzle.start;
  const lights = rows.map((states, row) =>
    states.map((state, place) => ({
      row,
      place,
      column: grid?.columns?.[row][place] ?? place,
      state: state ?? 0,
      target: 0,
      hole: state === null,
      locked: false,
      ignored: isWiring(puzzle) && puzzle.ignored.includes(puzzle.lights[place]),
    })),
  );
  for (const [row, place] of grid?.locked ?? []) lights[row - 1][place - 1].locked = true;
  for (const [row, place] of grid?.ignored ?? []) lights[row - 1][place - 1].ignored = true;
  const flat = lights.flat();
  flat.forEach((light, at) => (light.target = targets[at] ?? 0));
  return flat;
}

/** The puzzle with these lights in place of its own. A wiring must have a name for each. */
export function withLights(puzzle: Puzzle, lights: Light[]): Puzzle {
  if (isWiring(puzzle)) {
    return {
      ...puzzle,
      start: lights.map((light) => light.state),
      goal: Array.isArray(puzzle.goal) ? lights.map((light) => light.target) : puzzle.goal,
      ignored: puzzle.lights.filter((_, at) => lights[at].ignored),
    };
  }
  const rows = rowsOf(lights);
  const pattern = (key: "state" | "target"): Rows =>
    rows.map((row) => row.map((light) => (light.hole ? null : light[key])));
  const places = (key: "locked" | "ignored") =>
    lights.filter((light) => light[key] && !light.hole).map((light) => [light.row + 1, light.place + 1]);
  return {
    ...puzzle,
    columns: puzzle.rule === "hex" ? rows.map((row) => row.map((light) => light.column)) : undefined,
    start: pattern("state"),
    goal: Array.isArray(puzzle.goal) ? pattern("target") : puzzle.goal,
    locked: places("locked"),
    ignored: places("ignored"),
  };
}

function rowsOf(lights: Light[]): Light[][] {
  const rows: Light[][] = [];
  for (const light of lights) (rows[light.row] ??= []).push(light);
  return rows;
}

/** A light's column in the rectangle that holds the board. */
export const slotOf = (grid: Grid, light: Light) => (grid.rule === "hex" ? light.column >> 1 : light.column);

export function sizeOf(grid: Grid) {
  const cols = lightsOf(grid).reduce((most, light) => Math.max(most, slotOf(grid, light) + 1), 0);
  return { rows: grid.start.length, cols };
}

export function canPress(puzzle: Puzzle, button: number): boolean {
  return isWiring(puzzle) || !(lightsOf(puzzle)[button].hole || lightsOf(puzzle)[button].locked);
}
