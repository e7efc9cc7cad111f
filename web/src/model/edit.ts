/** Changes to a puzzle. Each gives a draft, which the library then checks. */

import { BLANK, lightsOf, sizeOf, slotOf, withLights, type Light } from "./lights";
import type { Button, Grid, Puzzle, Wiring } from "./types";

/** What a tap or a drag changes. */
export type Brush = keyof typeof BLANK;

export function changeLights(puzzle: Puzzle, change: (light: Light, at: number) => Partial<Light> | false) {
  const lights = lightsOf(puzzle).map((light, at) => {
    const changed = change(light, at);
    return changed ? { ...light, ...changed } : light;
  });
  return withLights(puzzle, lights);
}

/** Moves the first light on by one, or to `state`, and makes the others like it. */
export function paint(puzzle: Puzzle, brush: Brush, stroke: number[], state?: number): Puzzle {
  const first = lightsOf(puzzle)[stroke[0]][brush];
  const value = typeof first === "boolean" ? !first : (state ?? (first + 1) % puzzle.states);
  const painted = new Set(stroke);
  return changeLights(puzzle, (_, at) => painted.has(at) && { [brush]: value });
}

export function withStates(puzzle: Puzzle, states: number): Puzzle {
  const goal = typeof puzzle.goal === "number" ? puzzle.goal % states : puzzle.goal;
  const fitted = (light: Light) => ({ state: light.state % states, target: light.target % states });
  return changeLights({ ...puzzle, states, goal } as Puzzle, fitted);
}

/** `goal` is a state's number, `same` or `pattern`. */
export function withGoal(puzzle: Puzzle, goal: string): Puzzle {
  if (goal === "pattern") return withLights({ ...puzzle, goal: [] }, lightsOf(puzzle));
  return { ...puzzle, goal: goal === "same" ? goal : Number(goal) };
}

/** Another size or rule. What a hex board lacks of its rectangle becomes holes. */
export function reshape(grid: Grid, change: { rows?: number; cols?: number; rule?: string }): Puzzle {
  const size = sizeOf(grid);
  const { rows = size.rows, cols = size.cols, rule = grid.rule } = change;
  const old = new Map(lightsOf(grid).map((light) => [light.row * size.cols + slotOf(grid, light), light]));
  const shift = grid.columns?.[0][0] ?? 0;
  const lights = Array.from({ length: rows * cols }, (_, at) => {
    const [row, place] = [Math.floor(at / cols), at % cols];
    const inside = row < size.rows && place < size.cols;
    const light = inside ? (old.get(row * size.cols + place) ?? { ...BLANK, hole: true }) : BLANK;
    return { ...light, row, place, column: rule === "hex" ? 2 * place + ((row + shift) % 2) : place };
  });
  return withLights({ ...grid, rule, wrap: rule === "hex" ? "none" : grid.wrap }, lights);
}

/** A name such as `constructor` must not find what every object inherits. */
export const stepOf = (button: Button, light: string) =>
  Object.hasOwn(button.steps, light) ? button.steps[light] : 0;

export function changeButton(wiring: Wiring, at: number, change: Partial<Button>): Wiring {
  return { ...wiring, buttons: wiring.buttons.with(at, { ...wiring.buttons[at], ...change }) };
}

export function withStep(wiring: Wiring, button: number, light: string, step: number): Wiring {
  const steps = Object.entries({ ...wiring.buttons[button].steps, [light]: step });
  return changeButton(wiring, button, { steps: Object.fromEntries(steps.filter(([, step]) => step !== 0)) });
}

/** Renames a light, or without a name removes it. */
export function replaceLight(wiring: Wiring, at: number, name?: string): Puzzle {
  const replaced = (light: string) =>
    light !== wiring.lights[at] ? [light] : name === undefined ? [] : [name];
  const buttons = wiring.buttons.map(({ name, steps }) => {
    const kept = Object.entries(steps).flatMap(([old, step]) =>
      replaced(old).map((to) => [to, step] as const),
    );
    return { name, steps: Object.fromEntries(kept) };
  });
  const lights = lightsOf(wiring).filter((_, other) => other !== at || name !== undefined);
  return withLights({ ...wiring, lights: wiring.lights.flatMap(replaced), buttons }, lights);
}

export function addLight(wiring: Wiring): Puzzle {
  const names = [...wiring.lights, unusedName("L", wiring.lights)];
  return withLights({ ...wiring, lights: names }, [
    ...lightsOf(wiring),
    { ...lightsOf(wiring)[0], ...BLANK },
  ]);
}

export function addButton(wiring: Wiring): Wiring {
  const names = wiring.buttons.map((button) => button.name);
  return { ...wiring, buttons: [...wiring.buttons, { name: unusedName("B", names), steps: {} }] };
}

function unusedName(prefix: string, names: string[]): string {
  let number = names.length + 1;
  while (names.includes(prefix + number)) number++;
  return prefix + number;
}
