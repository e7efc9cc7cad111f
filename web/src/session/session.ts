/** The one session that all views show and change. */

import { useCallback, useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { useLevelMaker } from "../engine/level";
import { after, check } from "../engine/library";
import type { Brush } from "../model/edit";
import { newGame, routeOf, withMoves, type Game } from "../model/game";
import { writeLink, type View } from "../model/link";
import type { Run } from "../model/types";
import { useAddress } from "./address";
import { useSearch } from "./search";
import {
  canUndo,
  errorNotice,
  firstState,
  redone,
  undone,
  withAddress,
  withGame,
  type Notice,
  type State,
} from "./state";
import { keep } from "./storage";

export type Session = ReturnType<typeof useSession>;

interface Change {
  notes?: string[];
  /** A drag continues one change, and is undone as one. */
  continues?: boolean;
  /** Where the puzzle is then shown, if not where the user is. */
  show?: Pick<State, "view" | "brush">;
}

export function useSession() {
  const [state, setState] = useState(firstState);
  const { view, game, future } = state;
  const { puzzle, moves } = game;
  const set = (change: Partial<State>) => setState((state) => ({ ...state, notice: undefined, ...change }));
  const update = useCallback(
    (change: (game: Game) => Game) => setState((state) => ({ ...state, game: change(state.game) })),
    [],
  );

  // Before the tap's own frame, so that not even the last one is lost.
  useLayoutEffect(() => keep(state), [state]);
  const link = useMemo(() => writeLink({ view, puzzle, moves }), [view, puzzle, moves]);
  useAddress(link, () => keep(state));
  useEffect(() => {
    const open = () => (setState(withAddress), scrollTo(0, 0));
    addEventListener("hashchange", open);
    return () => removeEventListener("hashchange", open);
  }, []);

  const position = useMemo(() => after(puzzle, moves), [puzzle, moves]);
  const route = useMemo(() => routeOf(game), [game]);
  const [hintedAt, setHintedAt] = useState<typeof position>();
  const isHinted = view === "play" && hintedAt === position;
  // Play needs the par, and editing the verdict on the puzzle itself.
  const wantsRoute = view === "play" ? isHinted : !state.brush;
  const search = useSearch(game, wantsRoute ? (route?.from ?? moves.length) : 0, update);

  /** Takes a draft as the puzzle, or says what is wrong with it. */
  const change = useCallback((draft: object, { notes = [], continues, show }: Change = {}) => {
    try {
      const game = newGame(check(draft));
      const notice = notes.length ? { text: notes.join(" ") } : undefined;
      setState((state) => ({ ...(continues ? { ...state, game } : withGame(state, game)), ...show, notice }));
    } catch (error) {
      setState((state) => ({ ...state, notice: errorNotice(error) }));
    }
  }, []);

  /** Makes these the moves, or says which of them cannot be made. */
  function setMoves(moves: Run[]) {
    try {
      after(puzzle, moves);
      setState((state) => ({ ...state, game: withMoves(state.game, moves), future: [], notice: undefined }));
    } catch (error) {
      set({ notice: errorNotice(error) });
    }
  }

  const maker = useLevelMaker(puzzle, change, (text) => set({ notice: { text, isError: true } }));
  const redo = { label: "Redo", run: () => setState(redone) };
  return {
    view,
    brush: state.brush,
    game,
    link,
    /** The puzzle as the moves have left it. */
    position,
    route,
    /** What was found for the puzzle itself, before any move. */
    first: game.plans.find(({ from }) => from === 0),
    search,
    maker,
    isHinted,
    notice:
      state.notice ?? (future.length ? { text: "The last change is undone.", action: redo } : undefined),
    change,
    setMoves,
    move: (run: Run) => setMoves([...moves, run]),
    /** Puts another game in place, in a way that can be undone. */
    replace: (game: Game) => setState((state) => withGame(state, game)),
    undo: canUndo(state) && (() => setState(undone)),
    hint: () => setHintedAt(position),
    setView: (view: View) => set({ view, brush: undefined }),
    setBrush: (brush?: Brush) => set({ brush }),
    tell: (notice: Notice) => set({ notice }),
    dismiss: () => set({ future: [] }),
  };
}
