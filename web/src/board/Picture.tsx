/** A small board that is only looked at. */

import { useEffect, useMemo, useRef } from "preact/hooks";
import { isWiring, type Grid } from "../model/types";
import { Geometry } from "./geometry";
import { Painter } from "./painter";
import { describe, lookOf, type Scene } from "./scene";
import { WiringBoard } from "./WiringBoard";

/** In CSS pixels: a cell where there is room, and the longest side of a picture. */
const PITCH = 26;
const SIDE = 400;
/** The most cells that a picture's label spells out. */
const SPELT = 144;

export function Picture({ scene }: { scene: Scene }) {
  const { puzzle } = scene;
  return isWiring(puzzle) ? (
    <WiringBoard scene={scene} wiring={puzzle} />
  ) : (
    <Drawing scene={scene} grid={puzzle} />
  );
}

function Drawing({ scene, grid }: { scene: Scene; grid: Grid }) {
  const geometry = useMemo(() => new Geometry(grid), [grid]);
  const { width, height } = geometry;
  const pitch = Math.min(PITCH, Math.floor(SIDE / Math.max(width, height)));
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    // A task for each picture, so that many large ones do not hold up the page.
    const timer = setTimeout(() => new Painter().paint(canvas.current!, scene, geometry, pitch));
    return () => clearTimeout(timer);
  }, [scene, geometry, pitch]);

  const words = (cell: number) => describe(grid, lookOf(scene, cell)).join(" ") || "none";
  const row = (row: number) =>
    (grid.start.length > 1 ? `Row ${row + 1}: ` : "") + geometry.row(row).map(words).join(", ");
  const label =
    width * height > SPELT ? "A board too large to read out" : grid.start.map((_, at) => row(at)).join(". ");
  return (
    <div class="plate picture" role="img" aria-label={label}>
      <canvas ref={canvas} style={{ width: `${width * pitch}px`, aspectRatio: `${width} / ${height}` }} />
    </div>
  );
}
