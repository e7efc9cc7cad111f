/** Taps and drags on a grid. Only a mouse drags: a finger or a pen that moves is scrolling. */

import { useRef } from "preact/hooks";
import type { Geometry } from "./geometry";

export interface Hands {
  /** A tap, or a digit typed on a cell. */
  onTap: (cell: number, place?: number) => void;
  /** Where this is given, dragging paints. It gets the cells so far, and is held for a whole drag. */
  onDrag?: (cells: number[]) => void;
}

interface Drag {
  cells: number[];
  x: number;
  y: number;
  paint: (cells: number[]) => void;
}

/** The handlers for an element that covers the cells. */
export function usePointer(geometry: Geometry, pitch: number, { onTap, onDrag }: Hands) {
  const drag = useRef<Drag>(null);
  const hasPainted = useRef(false);

  function pointOf(event: MouseEvent) {
    const box = (event.currentTarget as Element).getBoundingClientRect();
    return { x: (event.clientX - box.left) / pitch, y: (event.clientY - box.top) / pitch };
  }

  function onPointerDown(event: PointerEvent) {
    const [{ x, y }, paint] = [pointOf(event), event.pointerType === "mouse" && onDrag];
    const cell = geometry.cellAt(x, y);
    hasPainted.current = !!paint;
    if (!paint || cell === undefined || event.button !== 0) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    drag.current = { cells: [cell], x, y, paint };
    paint([cell]);
  }

  function onPointerMove(event: PointerEvent) {
    if (!drag.current) return;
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
    if (cell !== undefined) onTap(cell);
  }

  return { onPointerDown, onPointerMove, onClick, onLostPointerCapture: () => (drag.current = null) };
}
