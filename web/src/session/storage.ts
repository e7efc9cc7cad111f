/**
 * Keeps a session across a reload. Each tab has its own, and a new tab goes on from the one that was used
 * last, since a phone closes tabs unasked. docs/web.md defines the stored form.
 */

import { BRUSHES, type Brush } from "../model/edit";
import type { Game, Plan } from "../model/game";
import { readLink, writeLink, type View } from "../model/link";

export interface Kept {
  view: View;
  /** Set while Solve is editing the puzzle. */
  brush?: Brush;
  game: Game;
  /** Earlier games, the latest last. They stay packed until they are wanted. */
  past: Packed[];
  /** The games that Undo has left, the latest last. Only another change of puzzle drops them. */
  future: Packed[];
}

export interface Packed {
  link: string;
  plans: Plan[];
}

interface Stored {
  version: 1;
  /** The fragment that the address had. It lags behind the game, and tells a reload from another link. */
  address: string;
  brush?: Brush;
  game: Packed;
  past: Packed[];
  future: Packed[];
}

const KEY = "fliptile";
/** Browsers give a site about five million characters. The oldest games are left out beyond this. */
const MAX_PAST_CHARACTERS = 1_000_000;

export const packGame = (game: Game, view: View): Packed => ({
  link: writeLink({ ...game, view }),
  plans: game.plans,
});

export function unpackGame({ link, plans }: Packed) {
  const { view, ...game } = readLink(link);
  return { view, game: { ...game, plans } };
}

const sizes = new WeakMap<Packed, number>();

function recent(past: Packed[]) {
  let characters = 0;
  const tooOld = past.findLastIndex((packed) => {
    if (!sizes.has(packed)) sizes.set(packed, JSON.stringify(packed).length);
    return (characters += sizes.get(packed)!) > MAX_PAST_CHARACTERS;
  });
  return past.slice(tooOld + 1);
}

export function keep({ view, brush, game, past, future }: Kept) {
  const stored: Stored = {
    version: 1,
    address: location.hash,
    brush,
    game: packGame(game, view),
    past: recent(past),
    future: recent(future),
  };
  try {
    const json = JSON.stringify(stored);
    // An older session must not outlive a newer one that does not fit.
    for (const storage of [sessionStorage, localStorage]) storage.removeItem(KEY);
    for (const storage of [sessionStorage, localStorage]) storage.setItem(KEY, json);
  } catch {
    // Where storage is barred or full, the address still holds the puzzle and the moves.
  }
}

export function restore(): (Kept & { address: string }) | undefined {
  try {
    const { version, address, brush, game, past, future } = JSON.parse(
      sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "",
    ) as Stored;
    if (version === 1)
      return { ...unpackGame(game), address, brush: BRUSHES.find((known) => known === brush), past, future };
  } catch {
    // Nothing was kept, or storage is barred.
  }
}
