/** What the address holds. docs/web.md defines it, and links of version 1 must read for good. */

import { after, pack, unpack } from "../engine/library";
import type { Puzzle } from "./types";

export const VIEWS = ["solve", "play", "learn"] as const;

export interface Link {
  view: (typeof VIEWS)[number];
  puzzle: Puzzle;
  /** The buttons pressed so far in Play. */
  moves: number[];
}

export function writeLink({ view, puzzle, moves }: Link): string {
  // The puzzle has a checksum and comes last, so a link that is cut short never reads.
  return `#v=1&view=${view}${moves.length ? `&moves=${moves.join(".")}` : ""}&puzzle=${pack(puzzle)}`;
}

/** Throws the reason if the fragment cannot be read. */
export function readLink(fragment: string): Link {
  const keys = new URLSearchParams(fragment.slice(1));
  if (Number(keys.get("v")) > 1) throw new Error("it was made by a later version of this page");
  const view = VIEWS.find((view) => view === (keys.get("view") ?? "solve"));
  const moves = keys.get("moves")?.split(".") ?? [];
  if (keys.get("v") !== "1" || !view || !moves.every((move) => /^\d{1,9}$/.test(move))) {
    throw new Error("it is damaged, or was not made by this page");
  }
  const link = { view, puzzle: unpack(keys.get("puzzle") ?? ""), moves: moves.map(Number) };
  // One of each, since presses of a barred button could otherwise cancel unseen.
  after(link.puzzle, [...new Set(link.moves)]);
  return link;
}
