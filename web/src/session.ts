/** The state that all views share: the puzzle, its history, the notice, and the address that mirrors them. */

import { useCallback, useEffect, useRef, useState } from "preact/hooks";
import { check } from "./engine/library";
import { readLink, writeLink, type Link } from "./model/link";
import { PRESETS } from "./model/presets";
import { messageOf, sentence } from "./model/words";

const UNDO_DEPTH = 100;
/** Browsers refuse a page that rewrites its address much more often than this. */
const LINK_EVERY_MS = 350;

interface Notice {
  isError: boolean;
  lines: string[];
}

interface State {
  link: Link;
  /** Earlier puzzles, each with its moves. */
  past: Link[];
  notice?: Notice;
}

export type Session = ReturnType<typeof useSession>;

/** What the address holds, or else the puzzle that was there before. */
function opened(before?: State): State {
  const link = before?.link ?? { view: "solve", puzzle: check(Object.values(PRESETS)[0]), moves: [] };
  const past = before?.past ?? [];
  try {
    return { link: location.hash ? readLink(location.hash) : link, past };
  } catch (error) {
    const lines = [sentence(`This link cannot be opened: ${messageOf(error)}`)];
    return { link, past, notice: { isError: true, lines } };
  }
}

export function useSession() {
  const [state, setState] = useState(() => opened());
  const { link, past, notice } = state;

  useEffect(() => {
    const reopen = () => setState(opened);
    addEventListener("hashchange", reopen);
    return () => removeEventListener("hashchange", reopen);
  }, []);

  const written = useRef({ link, at: -Infinity });
  useEffect(() => {
    if (link === written.current.link) return;
    const [wait, hash] = [written.current.at + LINK_EVERY_MS - performance.now(), location.hash];
    const timer = setTimeout(
      () => {
        written.current = { link, at: performance.now() };
        // An address that the user has just entered is not written over.
        if (location.hash === hash) history.replaceState(null, "", writeLink(link));
      },
      Math.max(wait, 0),
    );
    return () => clearTimeout(timer);
  }, [link]);

  const tell = (notice?: Notice) => setState((state) => ({ ...state, notice }));
  const set = (change: Partial<Link>) =>
    setState((state) => ({ ...state, link: { ...state.link, ...change } }));

  /** Takes a draft as the puzzle, or says what is wrong with it. A drag continues one change. */
  const change = useCallback((draft: object, { notes = [] as string[], continues = false } = {}) => {
    try {
      const puzzle = check(draft);
      setState(({ link, past }) => ({
        link: { ...link, puzzle, moves: [] },
        past: continues ? past : [...past.slice(1 - UNDO_DEPTH), link],
        notice: notes.length ? { isError: false, lines: notes.map(sentence) } : undefined,
      }));
    } catch (error) {
      const lines = [sentence(messageOf(error))];
      setState((state) => ({ ...state, notice: { isError: true, lines } }));
    }
  }, []);

  const undo = () =>
    setState({ link: { ...past[past.length - 1], view: link.view }, past: past.slice(0, -1) });
  return { ...link, notice, tell, set, change, undo: past.length ? undo : undefined };
}
