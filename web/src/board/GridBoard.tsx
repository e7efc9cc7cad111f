/** A grid to work on: a canvas, under an unseen ARIA grid that the keyboard and screen readers use. */

import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { lightsOf } from "../model/lights";
import type { Grid } from "../model/types";
import { buttonName } from "../model/words";
import { Geometry } from "./geometry";
import { Painter } from "./painter";
import { describe, lookOf, type Scene } from "./scene";

/** Widths of a cell in CSS pixels: the most, and the least that is easy to tap. */
const LARGEST = 104;
const TAPPABLE = 24;
/** On a board of more cells than this, only those near the cursor are in the ARIA grid. */
const ALL_LISTED = 225;
const NEAR = 2;

export interface Hands {
  /** A tap, or a digit typed on a cell. */
  onTap: (cell: number, digit?: number) => void;
  /** Where this is given, dragging paints. It gets the cells so far, and is held for a whole drag. */
  onDrag?: (cells: number[]) => void;
}

export function GridBoard({ scene, grid, onTap, onDrag }: Hands & { scene: Scene; grid: Grid }) {
  const geometry = useMemo(() => new Geometry(grid), [grid]);
  const lights = lightsOf(grid);
  const [frame, room] = useRoom();
  const [wantsZoom, setWantsZoom] = useState(false);
  const fitted = Math.min(LARGEST, room.width / geometry.width, room.height / geometry.height);
  const isZoomed = wantsZoom && fitted < TAPPABLE;
  // Whole device pixels keep the cells crisp, where that costs little room.
  const crisp = fitted < 6 ? fitted : Math.floor(fitted * devicePixelRatio) / devicePixelRatio;
  const pitch = isZoomed ? TAPPABLE : crisp;

  const canvas = useRef<HTMLCanvasElement>(null);
  const [painter] = useState(() => new Painter());
  useLayoutEffect(() => {
    if (pitch > 0) painter.paint(canvas.current!, scene, geometry, pitch);
  }, [painter, scene, geometry, pitch]);

  const [wanted, setCursor] = useState(0);
  const cursor = Math.min(wanted, lights.length - 1);
  const drag = useRef<{ cells: number[]; x: number; y: number; paint: (cells: number[]) => void }>(null);
  // A finger on a zoomed board scrolls it.
  const paints = (pointer: string) => (isZoomed && pointer === "touch" ? undefined : onDrag);
  const hasPainted = useRef(false);

  function pointOf(event: MouseEvent) {
    const box = canvas.current!.getBoundingClientRect();
    return { x: (event.clientX - box.left) / pitch, y: (event.clientY - box.top) / pitch };
  }

  function onPointerDown(event: PointerEvent) {
    const [{ x, y }, paint] = [pointOf(event), paints(event.pointerType)];
    const cell = geometry.cellAt(x, y);
    hasPainted.current = !!paint;
    if (!paint || cell === undefined || event.button !== 0 || !event.isPrimary) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drag.current = { cells: [cell], x, y, paint };
    setCursor(cell);
    paint([cell]);
  }

  function onPointerMove(event: PointerEvent) {
    if (!drag.current || !event.isPrimary) return;
    const [from, to] = [drag.current, pointOf(event)];
    // A quick drag passes over cells between two events.
    const steps = Math.ceil(2 * Math.hypot(to.x - from.x, to.y - from.y));
    const cells = new Set(from.cells);
    for (let step = 1; step <= steps; step++) {
      const along = (axis: "x" | "y") => from[axis] + ((to[axis] - from[axis]) * step) / steps;
      cells.add(geometry.cellAt(along("x"), along("y")) ?? from.cells[0]);
    }
    drag.current = { ...from, ...to, cells: [...cells] };
    if (cells.size > from.cells.length) from.paint(drag.current.cells);
  }

  function onClick(event: MouseEvent) {
    const { x, y } = pointOf(event);
    const cell = hasPainted.current ? undefined : geometry.cellAt(x, y);
    hasPainted.current = false;
    if (cell === undefined) return;
    setCursor(cell);
    onTap(cell);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { row } = lights[cursor];
    const [cells, { x, y }] = [geometry.row(row), geometry.centre(cursor)];
    const moves: Record<string, number | undefined> = {
      ArrowLeft: Math.max(cursor - 1, cells[0]),
      ArrowRight: Math.min(cursor + 1, cells[cells.length - 1]),
      ArrowUp: geometry.nearest(geometry.row(row - 1), x, y) ?? cursor,
      ArrowDown: geometry.nearest(geometry.row(row + 1).reverse(), x, y) ?? cursor,
      Home: cells[0],
      End: cells[cells.length - 1],
    };
    const to = moves[event.key];
    if (to !== undefined) {
      setCursor(to);
      requestAnimationFrame(() =>
        document.getElementById(`cell-${to}`)?.scrollIntoView({ block: "nearest" }),
      );
    } else if (event.key === " " || event.key === "Enter") onTap(cursor);
    else if (onDrag && /^\d$/.test(event.key) && Number(event.key) < grid.states) {
      onTap(cursor, Number(event.key));
      setCursor((cursor + 1) % lights.length);
    } else return;
    event.preventDefault();
  }

  const rows = useMemo(() => {
    const isNear = (a: number, b: number) => lights.length <= ALL_LISTED || Math.abs(a - b) <= NEAR;
    const cell = (at: number) => {
      const { x, y } = geometry.centre(at);
      const [left, top] = [`${(x - 0.5) * pitch}px`, `${(y - 0.5) * pitch}px`];
      return (
        <div
          key={at}
          id={`cell-${at}`}
          role="gridcell"
          class={at === cursor ? "cursor" : undefined}
          aria-colindex={lights[at].place + 1}
          aria-label={`${buttonName(grid, at)}: ${describe(grid, lookOf(scene, at)).join(", ")}`}
          style={{ left, top, width: `${pitch}px`, height: `${pitch}px` }}
        />
      );
    };
    const near = (row: number) =>
      geometry.row(row).filter((at) => isNear(lights[at].place, lights[cursor].place));
    const listed = grid.start.map((_, row) => (isNear(row, lights[cursor].row) ? near(row) : []));
    return listed.flatMap((cells, row) =>
      cells.length ? (
        <div key={row} role="row" aria-rowindex={row + 1}>
          {cells.map(cell)}
        </div>
      ) : (
        []
      ),
    );
  }, [scene, grid, geometry, lights, cursor, pitch]);

  return (
    <>
      <div class={`plate wrap-${grid.wrap}`}>
        <div
          ref={frame}
          class={isZoomed ? "frame zoomed" : "frame"}
          style={{ maxHeight: `${room.height + 1}px` }}
        >
          <div
            class="sheet"
            style={{ width: `${geometry.width * pitch}px`, height: `${geometry.height * pitch}px` }}
          >
            <canvas ref={canvas} aria-hidden="true" />
            <div
              role="grid"
              tabIndex={0}
              class={paints("touch") && "paints"}
              aria-label="Board"
              aria-rowcount={grid.start.length}
              aria-colcount={Math.max(...grid.start.map((row) => row.length))}
              aria-activedescendant={`cell-${cursor}`}
              onLostPointerCapture={() => (drag.current = null)}
              {...{ onPointerDown, onPointerMove, onClick, onKeyDown }}
            >
              {rows}
            </div>
          </div>
        </div>
      </div>
      {fitted > 0 && fitted < TAPPABLE && (
        <button class="zoom" onClick={() => setWantsZoom(!wantsZoom)}>
          {isZoomed ? "Fit the board" : "Zoom in"}
        </button>
      )}
    </>
  );
}

/** An element's width, and the height that a board may take. */
function useRoom() {
  const element = useRef<HTMLDivElement>(null);
  const [room, setRoom] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const measure = () => {
      // Unlike innerHeight, this stays put while a phone's address bar slides.
      const height = Math.max(300, document.documentElement.clientHeight - 290);
      setRoom({ width: element.current!.offsetWidth, height });
    };
    measure();
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);
  return [element, room] as const;
}
