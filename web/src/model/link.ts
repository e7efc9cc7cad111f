/** What the address holds. docs/web.md defines it, and links of version 1 must read for good. */

import { after, pack, unpack } from "../engine/library";
import type { Puzzle, Run } from "./types";

export const VIEWS = ["solve", "play", "learn"] as const;

export type View = (typeof VIEWS)[number];

export interface Link {
  view: View;
  puzzle: Puzzle;
  moves: Run[];
}

const MOVE = /^(\d{1,9})(?:x(-?[1-9]\d{0,12}))?$/;

/** A link is written at every tap, and most taps leave the puzzle as it is. */
const packed = new WeakMap<Puzzle, string>();

export function writeLink({ view, puzzle, moves }: Link): string {
  if (!packed.has(puzzle)) packed.set(puzzle, pack(puzzle));
  const written = moves.map(([button, times]) => (times === 1 ? button : `${button}x${times}`)).join(".");
  // The puzzle has a checksum and comes last, so a link that is cut short never reads.
  return `#v=1&view=${view}${written && `&moves=${written}`}&puzzle=${packed.get(puzzle)}`;
}

/** Throws the reason if the fragment cannot be read. */
export function readLink(fragment: string): Link {
  const keys = new URLSearchParams(fragment.slice(1));
  if (Number(keys.get("v")) > 1) throw new Error("it was made by a later version of this page");
  const view = VIEWS.find((view) => view === (keys.get("view") ?? "solve"));
  const matches = (keys.get("moves")?.split(".") ?? []).map((move) => MOVE.exec(move));
  if (keys.get("v") !== "1" || !view || matches.includes(null)) {
    throw new Error("it is damaged, or was not made by this page");
  }
  const moves = matches.map((match): Run => [Number(match![1]), Number(match![2] ?? 1)]);
  const puzzle = unpack(keys.get("puzzle") ?? "");
  // This refuses a move that cannot be made.
  after(puzzle, moves);
  return { view, puzzle, moves };
}
