/** The board as it was read, beside the picture. A tap corrects a cell, or the order of the colours. */

import type { TargetedKeyboardEvent } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { listed, lossWords, lostSettings, settingsOf, type Setting } from "../input/settings";
import { commonDial, type Dial } from "../model/states";
import type { Puzzle } from "../model/types";
import { doubtOf, swapped, withCell, type Draft } from "./draft";
import { around } from "./geometry";
import type { Color } from "./library";
import type { Picture } from "./picture";
import { View } from "./View";

interface Props {
  picture: Picture;
  draft: Draft;
  /** What the draft makes. */
  puzzle: Puzzle;
  /** The puzzle that it is to replace. */
  current: Puzzle;
  onChange: (draft: Draft) => void;
}

/** The colour, with whichever of black and white stands out more on it. */
function painted(color: Color | undefined) {
  if (!color) return undefined;
  const [red, green, blue] = color.map((channel) => (channel / 255) ** 2.2);
  const isLight = 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179;
  return { background: `rgb(${color.join()})`, color: isLight ? "black" : "white" };
}

export function Check({ picture, draft, puzzle, current, onChange }: Props) {
  const { placement, colors } = draft;
  const dial = commonDial(puzzle)!;
  const doubt = doubtOf(draft);
  const isRule = ({ topics }: Setting) => topics[0] !== "states";
  const [kept, lost] = [settingsOf(puzzle).filter(isRule), lostSettings(current, puzzle).filter(isRule)];
  const goal = Array.isArray(puzzle.goal) || puzzle.goal === "same" ? undefined : dial.place(puzzle.goal);
  const next = (state: number) => (state + 1) % colors.length;
  return (
    <>
      <p class="shot-words">
        <strong role="status" class={doubt && "shot-doubt"}>
          {doubt ?? `Read ${placement.rows}×${placement.cols} cells in ${colors.length} colours.`}
        </strong>{" "}
        Tap any cell that differs from the picture.
      </p>
      {kept.length > 0 && <p class="muted">As before, with {listed(kept)}.</p>}
      {lost.length > 0 && <p class="muted">{lossWords(lost)}</p>}
      <div class="shot-check">
        <View picture={picture.canvas} area={around(placement.corners, 0.04)} />
        <Board {...{ draft, dial, onChange }} />
        <div role="group" aria-label="Order of the colours" class="shot-colors">
          <p class="muted">
            {colors.length > 2
              ? "A press steps in this order. Tap one to move it on."
              : goal === undefined
                ? "Tap to swap the two."
                : "Is the goal the other colour? Tap to swap."}
          </p>
          {colors.map((color, state) => (
            <button
              key={state}
              type="button"
              style={painted(color)}
              aria-label={`Swap the colours of ${dial.label(state)} and ${dial.label(next(state))}`}
              onClick={() => onChange(swapped(draft, state, next(state)))}
            >
              {dial.label(state)}
              {state === goal && <small>goal</small>}
            </button>
          ))}
        </div>
      </div>
    </>
  );
}

/** One stop for the Tab key. The arrows move within it, and a digit sets a cell. */
function Board({ draft, dial, onChange }: Pick<Props, "draft" | "onChange"> & { dial: Dial }) {
  const { placement, colors, cells, unclear } = draft;
  const { rows, cols } = placement;
  const [cursor, setCursor] = useState(0);
  const grid = useRef<HTMLDivElement>(null);
  // A phone shows no scroll bars, and a board that is cut between two cells looks whole.
  const [isCut, setCut] = useState(false);
  useLayoutEffect(() => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = grid.current!;
    setCut(scrollWidth > clientWidth || scrollHeight > clientHeight);
  }, [rows, cols]);

  function onKeyDown(event: TargetedKeyboardEvent<HTMLElement>) {
    const col = cursor % cols;
    const step = {
      ArrowLeft: col > 0 ? -1 : 0,
      ArrowRight: col < cols - 1 ? 1 : 0,
      ArrowUp: -cols,
      ArrowDown: cols,
      Home: -col,
      End: cols - 1 - col,
    }[event.key];
    const typed = /^\d$/.test(event.key) ? dial.place(event.key) : -1;
    if (step !== undefined) grid.current!.querySelectorAll("button")[cursor + step]?.focus();
    else if (dial.has(typed)) onChange(withCell(draft, cursor, typed));
    else return;
    event.preventDefault();
  }

  function cellAt(row: number, col: number) {
    const at = row * cols + col;
    const name = dial.label(cells[at]);
    return (
      <button
        key={col}
        type="button"
        role="gridcell"
        class={unclear.has(at) ? "shot-unclear" : undefined}
        style={painted(colors[cells[at]])}
        tabIndex={at === cursor ? 0 : -1}
        aria-label={`row ${row + 1}, column ${col + 1}: ${name}${unclear.has(at) ? ", unclear" : ""}`}
        onFocus={() => setCursor(at)}
        onClick={() => onChange(withCell(draft, at, (cells[at] + 1) % colors.length))}
      >
        {name}
        {unclear.has(at) && "?"}
      </button>
    );
  }

  return (
    <div class="shot-read">
      {isCut && <p class="muted">Scroll the board to see all of it.</p>}
      <div ref={grid} role="grid" aria-label="The board as read" class="shot-board" onKeyDown={onKeyDown}>
        {Array.from({ length: rows }, (_, row) => (
          <div key={row} role="row">
            {Array.from({ length: cols }, (_, col) => cellAt(row, col))}
          </div>
        ))}
      </div>
    </div>
  );
}
