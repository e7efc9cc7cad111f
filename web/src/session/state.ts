/** The state of a session, and each step from one state to the next. */

import { check } from "../engine/library";
import { newGame, withMoves, type Game } from "../model/game";
import { readLink, writeLink } from "../model/link";
import { BOARDS } from "../model/presets";
import { messageOf, sentence } from "../model/words";
import { packGame, restore, unpackGame, type Kept } from "./storage";

const UNDO_DEPTH = 100;

export interface Notice {
  text: string;
  isError?: boolean;
  action?: { label: string; run: () => void };
}

export interface State extends Kept {
  notice?: Notice;
}

/** The session gives it its action. */
export const UNDONE: Notice = { text: "The last change is undone." };

export const errorNotice = (error: unknown): Notice => ({ text: sentence(messageOf(error)), isError: true });

/** What was kept, unless the address holds something else. */
export function firstState(): State {
  const kept = restore();
  const game = newGame(check(Object.values(BOARDS)[0]));
  const state: State = { view: "solve", game, past: [], future: [], ...kept };
  // The address may be rewritten while a reload is under way, which then arrives with the one before.
  const [arrival] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return kept && (arrival?.type === "reload" || location.hash === kept.address) ? state : withAddress(state);
}

/** Opens the link in the address. The game before it can be had back. */
export function withAddress(state: State): State {
  if (!location.hash) return state;
  try {
    const { view, ...link } = readLink(location.hash);
    const isSame = writeLink({ ...link, view }) === writeLink({ ...state.game, view });
    return { ...(isSame ? state : withGame(state, { ...link, plans: [] })), view, brush: undefined };
  } catch (error) {
    return { ...state, notice: errorNotice(`This link cannot be opened: ${messageOf(error)}`) };
  }
}

export function withGame(state: State, game: Game): State {
  const past = [...state.past.slice(1 - UNDO_DEPTH), packGame(state.game, state.view)];
  return { ...state, game, past, future: [], notice: undefined };
}

/** Editing shows the puzzle without its moves, so Undo then passes over them. */
const undoesMove = ({ game, view, brush }: State) => game.moves.length > 0 && !(view === "solve" && brush);

export const canUndo = (state: State) => undoesMove(state) || state.past.length > 0;

export function undone(state: State): State {
  const { game, past, future } = state;
  if (undoesMove(state))
    return { ...state, game: withMoves(game, game.moves.slice(0, -1)), notice: undefined };
  if (!past.length) return state;
  const earlier = unpackGame(past.at(-1)!).game;
  return {
    ...state,
    game: earlier,
    past: past.slice(0, -1),
    future: [...future, packGame(game, state.view)],
    notice: UNDONE,
  };
}

export function redone(state: State): State {
  const { future } = state;
  return future.length
    ? { ...withGame(state, unpackGame(future.at(-1)!).game), future: future.slice(0, -1) }
    : state;
}
