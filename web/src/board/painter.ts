import { lightsOf } from "../model/lights";
import type { Geometry } from "./geometry";
import { lookOf, type Scene } from "./scene";
import { drawTile } from "./tile";

/** The longest side of a canvas that phones will hold. */
const CANVAS_SIDE = 4096;

/** Draws grids on one canvas. Only the cells that have changed are drawn again. */
export class Painter {
  private layout = "";
  private tiles = new Map<string, HTMLCanvasElement>();
  private drawn: HTMLCanvasElement[] = [];

  /** `pitch` is a cell's width in CSS pixels. */
  paint(canvas: HTMLCanvasElement, scene: Scene, geometry: Geometry, pitch: number) {
    const { isHex, width, height } = geometry;
    const { puzzle } = scene;
    const pixels = Math.min(
      Math.ceil(pitch * devicePixelRatio),
      Math.floor(CANVAS_SIDE / Math.max(width, height)),
    );
    const style = { isHex, states: puzzle.states, pitch, pixels };
    const layout = JSON.stringify([style, width, height, "columns" in puzzle && puzzle.columns]);
    if (layout !== this.layout) {
      [this.layout, this.tiles, this.drawn] = [layout, new Map<string, HTMLCanvasElement>(), []];
      [canvas.width, canvas.height] = [Math.ceil(width * pixels), Math.ceil(height * pixels)];
    }
    const pen = canvas.getContext("2d")!;
    lightsOf(puzzle).forEach((_, cell) => {
      const look = lookOf(scene, cell);
      const { state, presses, weight, hole, locked, ignored, next } = look;
      const key = `${state} ${presses} ${weight} ${+hole + 2 * +locked + 4 * +ignored + 8 * +next}`;
      let tile = this.tiles.get(key);
      if (!tile) this.tiles.set(key, (tile = drawTile(look, style)));
      if (this.drawn[cell] === tile) return;
      this.drawn[cell] = tile;
      const { x, y } = geometry.centre(cell);
      pen.drawImage(tile, Math.round(x * pixels - tile.width / 2), Math.round(y * pixels - tile.height / 2));
    });
  }
}
