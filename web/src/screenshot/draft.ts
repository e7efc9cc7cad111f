/** A board as it was read from a picture, with the user's corrections. */

import { check } from "../engine/library";
import { commonDial } from "../model/states";
import { isWiring, type Grid, type Puzzle } from "../model/types";
import { centred } from "./geometry";
import type { Cells, Color, Placement } from "./library";
import type { Picture } from "./picture";

export const MAX_SIDE_CELLS = 100;
export const MAX_COLORS = 12;

export interface Draft {
  placement: Placement;
  /** Who put the corners where they are. A guess is no more than a place to start from. */
  placedBy: "library" | "user" | "guess";
  read: Cells;
  /** Each state's colour, unless no cell shows it. */
  colors: (Color | undefined)[];
  /** Each cell's state, in reading order. */
  cells: number[];
  /** The cells in doubt that the user has not set. */
  unclear: Set<number>;
}

export function draftOf(picture: Picture, placement: Placement, placedBy: Draft["placedBy"], states: number) {
  const read = picture.reader.read(placement, states);
  const colors = Array.from({ length: states }, (_, state) => read.palette[read.states.indexOf(state)]);
  const cells = read.colors.map((color) => read.states[color]);
  return { placement, placedBy, read, colors, cells, unclear: new Set(read.unclear) } satisfies Draft;
}

/** The puzzle, if a picture could show it: a flat board in straight rows. */
const asFlat = (puzzle: Puzzle) =>
  isWiring(puzzle) || puzzle.layers || puzzle.rule === "hex" || puzzle.wrap === "cube" ? undefined : puzzle;

const hasSize = (grid: Grid | undefined, { rows, cols }: Placement) =>
  grid?.start.length === rows && grid.start.every((row) => row.length === cols);

/** What the picture shows, before the user has said anything of it. */
export function firstDraft(picture: Picture, current: Puzzle): Draft {
  const grid = asFlat(current);
  const found = picture.reader.find();
  const [rows, cols] = [grid?.start.length, grid?.start[0].length].map((side) =>
    side && side <= MAX_SIDE_CELLS ? side : 5,
  );
  const placement = found ?? { corners: centred(picture.canvas, rows, cols), rows, cols };
  // A board of the same size is likely the next level of the same game, which may not show all of its states.
  const count = grid && hasSize(grid, placement) ? commonDial(grid)!.count : 2;
  const draft = draftOf(picture, placement, found ? "library" : "guess", count <= MAX_COLORS ? count : 2);
  const { groups } = draft.read;
  if (!found || groups <= draft.colors.length || groups > MAX_COLORS) return draft;
  const fuller = draftOf(picture, found, "library", groups);
  return fuller.unclear.size ? draft : fuller;
}

/** Another size. The size may let the library find a board, so it looks again unless the user has placed one. */
export function resized(picture: Picture, draft: Draft, rows: number, cols: number): Draft {
  const found = draft.placedBy === "user" ? undefined : picture.reader.find(rows, cols);
  const placement = found ?? { ...draft.placement, rows, cols };
  return draftOf(picture, placement, found ? "library" : draft.placedBy, draft.colors.length);
}

export function withCell(draft: Draft, cell: number, state: number): Draft {
  const unclear = new Set(draft.unclear);
  unclear.delete(cell);
  return { ...draft, cells: draft.cells.with(cell, state), unclear };
}

/** Two states trade their colours, and so their cells. */
export function swapped(draft: Draft, one: number, other: number): Draft {
  const traded = (state: number) => (state === one ? other : state === other ? one : state);
  const colors = draft.colors.map((_, state) => draft.colors[traded(state)]);
  return { ...draft, colors, cells: draft.cells.map(traded) };
}

/** What is wrong with the reading, if anything. */
export function doubtOf({ read, colors, unclear }: Draft) {
  if (read.groups > colors.length) return `The cells show ${read.groups} colours, not ${colors.length}.`;
  if (unclear.size) return `${unclear.size} ${unclear.size === 1 ? "cell is" : "cells are"} unclear.`;
}

/** The board, in the game of the puzzle that it replaces, as far as that fits. */
export function puzzleOf({ placement, colors, cells }: Draft, current: Puzzle): Puzzle {
  const grid = asFlat(current);
  const dial = grid && commonDial(grid)?.count === colors.length ? commonDial(grid) : undefined;
  const { rows, cols } = placement;
  const names = cells.map((state) => dial?.name(state) ?? state);
  const keepsGoal =
    grid?.goal === "same" || (dial && (!Array.isArray(grid?.goal) || hasSize(grid, placement)));
  const hasHoles = Array.isArray(grid?.goal) && grid.goal.flat().includes(null);
  return check({
    states: dial?.states ?? colors.length,
    start: Array.from({ length: rows }, (_, row) => names.slice(row * cols, (row + 1) * cols)),
    goal: keepsGoal && !hasHoles ? grid?.goal : undefined,
    rule: grid?.rule,
    wrap: grid?.wrap,
    walls: grid?.walls,
    lit_only: grid?.lit_only,
    both_ways: grid?.both_ways === true || undefined,
    at_most: typeof grid?.at_most === "number" ? grid.at_most : undefined,
  });
}
