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
  UNDONE,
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
  const [hintedAt, setHintedAt] = useState<Run[]>();
  const isHinted = view === "play" && hintedAt === moves;
  // Play needs the par, and editing the verdict on the puzzle itself.
  const first = game.plans.find(({ from }) => from === 0);
  // A dead end may lie in the moves or in the puzzle, and only the second has causes to offer.
  const wantsCause = route?.answer.status === "impossible" && !first;
  const wantsRoute = !wantsCause && (view === "play" ? isHinted : !state.brush);
  const search = useSearch(game, wantsRoute ? (route?.from ?? moves.length) : 0, update);

  /** Takes a draft as the puzzle, or says what is wrong with it. */
  const change = useCallback((draft: object, { notes = [], continues, show }: Change = {}) => {
    try {
      const game = newGame(check(draft));
      const notice = notes.length ? { text: notes.join(" ") } : undefined;
      setState((state) => {
        const isSame = JSON.stringify(game.puzzle) === JSON.stringify(state.game.puzzle);
        // An edit that changes nothing keeps the moves. A puzzle that is entered anew starts without them.
        if (isSame && !show) return { ...state, notice };
        return { ...(continues ? { ...state, game } : withGame(state, game)), ...show, notice };
      });
    } catch (error) {
      setState((state) => ({ ...state, notice: errorNotice(error) }));
    }
  }, []);

  /** Makes these the moves, or says which of them cannot be made. */
  function setMoves(moves: Run[]) {
    try {
      after(puzzle, moves);
      setState((state) => ({ ...state, game: withMoves(state.game, moves), notice: undefined }));
    } catch (error) {
      set({ notice: errorNotice(error) });
    }
  }

  const maker = useLevelMaker(puzzle, change, (text) => set({ notice: { text, isError: true } }));
  const redo = () => setState(redone);
  return {
    view,
    brush: state.brush,
    game,
    link,
    /** The puzzle as the moves have left it. */
    position,
    route,
    /** What was found for the puzzle itself, before any move. */
    first,
    search,
    maker,
    isHinted,
    notice: state.notice === UNDONE ? { ...UNDONE, action: { label: "Redo", run: redo } } : state.notice,
    redo: future.length > 0 && redo,
    change,
    setMoves,
    move: (run: Run) => setMoves([...moves, run]),
    /** Puts another game in place, in a way that can be undone. */
    replace: (game: Game) => setState((state) => withGame(state, game)),
    undo: canUndo(state) && (() => setState(undone)),
    hint: () => setHintedAt(moves),
    setView: (view: View) => set({ view, brush: undefined }),
    setBrush: (brush?: Brush) => set({ brush }),
    tell: (notice: Notice) => set({ notice }),
    dismiss: () => set({}),
  };
}
