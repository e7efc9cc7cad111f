/** A grid to work on: its drawing, under an unseen ARIA grid that the keyboard and screen readers use. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { lightsOf } from "../model/lights";
import { lightName } from "../model/words";
import { reveal } from "./frame";
import type { Geometry } from "./geometry";
import { usePointer, type Hands } from "./pointer";
import { describe, lookOf, type Scene } from "./scene";
import { Sheet, styleOf } from "./Sheet";
import { DETAILED } from "./tile";

/** On a board of more cells than this, only those near the cursor are in the ARIA grid. */
const ALL_LISTED = 225;
const NEAR = 2;

interface Props extends Hands {
  scene: Scene;
  geometry: Geometry;
  pitch: number;
}

export function GridBoard({ scene, geometry, pitch, onTap, onDrag }: Props) {
  const { puzzle, next } = scene;
  const lights = lightsOf(puzzle);
  const [wanted, setCursor] = useState(0);
  const cursor = Math.min(wanted, lights.length - 1);
  const cursorRow = geometry.rowOf(cursor);
  const pointer = usePointer(geometry, pitch, {
    onTap: (cell) => (setCursor(cell), onTap(cell)),
    onDrag: onDrag && ((cells) => (setCursor(cells[0]), onDrag(cells))),
  });

  const nextMark = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => reveal(nextMark.current), [next, pitch]);

  function moveTo(cell: number) {
    setCursor(cell);
    requestAnimationFrame(() => reveal(document.getElementById(`cell-${cell}`)));
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const [row, { dial }] = [geometry.rows[cursorRow], lights[cursor]];
    const moves: Record<string, number | undefined> = {
      ArrowLeft: Math.max(cursor - 1, row[0]),
      ArrowRight: Math.min(cursor + 1, row.at(-1)!),
      ArrowUp: geometry.neighbour(cursor, -1),
      ArrowDown: geometry.neighbour(cursor, 1),
      Home: row[0],
      End: row.at(-1),
    };
    const to = moves[event.key];
    if (to !== undefined) moveTo(to);
    else if (event.key === " " || event.key === "Enter") onTap(cursor);
    else if (onDrag && /^\d$/.test(event.key) && dial.has(dial.place(event.key))) {
      onTap(cursor, dial.place(event.key));
      moveTo((cursor + 1) % lights.length);
    } else return;
    event.preventDefault();
  }

  function boxOf(cell: number) {
    const { x, y } = geometry.centre(cell);
    return styleOf({ x: x - 0.5, y: y - 0.5, width: 1, height: 1 }, pitch);
  }

  const isNear = (a: number, b: number) => lights.length <= ALL_LISTED || Math.abs(a - b) <= NEAR;
  const cell = (at: number) =>
    isNear(lights[at].place, lights[cursor].place) && (
      <div
        key={at}
        id={`cell-${at}`}
        role="gridcell"
        class={at === cursor ? "cursor" : undefined}
        aria-colindex={lights[at].place + 1}
        aria-label={`${lightName(puzzle, at)}: ${describe(lookOf(scene, at)).join(", ")}`}
        style={boxOf(at)}
      />
    );

  return (
    <Sheet {...{ scene, geometry, pitch }}>
      {next !== undefined && (
        <div
          ref={nextMark}
          class={pitch < 1.5 * DETAILED ? "next-mark small" : "next-mark"}
          style={boxOf(next)}
        />
      )}
      <div
        role="grid"
        tabIndex={0}
        aria-label="Board"
        aria-rowcount={geometry.rows.length}
        aria-colcount={Math.max(...geometry.rows.map((row) => row.length))}
        aria-activedescendant={`cell-${cursor}`}
        onKeyDown={onKeyDown}
        {...pointer}
      >
        {geometry.rows.map(
          (row, at) =>
            isNear(at, cursorRow) && (
              <div key={at} role="row" aria-rowindex={at + 1}>
                {row.map(cell)}
              </div>
            ),
        )}
      </div>
    </Sheet>
  );
}
