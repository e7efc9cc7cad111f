import { lightsOf } from "../model/lights";
import type { Geometry } from "./geometry";
import { lookOf, type Scene } from "./scene";
import { drawTile } from "./tile";

/** The longest side of a canvas, in its own pixels. Larger ones are slow to fill, and phones refuse them. */
const CANVAS_SIDE = 3000;
/** A pixel is a word whose highest byte is its opacity. */
const OPAQUE = 0xff000000;

/** A picture, with its pixels as words. */
type Bitmap = ReturnType<typeof bitmap>;

const bitmap = (image: ImageData) => ({
  image,
  width: image.width,
  height: image.height,
  words: new Uint32Array(image.data.buffer),
});

/**
 * Draws grids on one canvas. Each look is drawn once as a tile, and copied to the cells that have changed.
 * Copying pixels by hand is many times quicker than a call of `drawImage` for each of thousands of cells.
 */
export class Painter {
  private sheet?: { layout: string; board: Bitmap; tiles: Map<number, Bitmap>; drawn: number[] };

  /** `pitch` is a cell's width in CSS pixels. */
  paint(canvas: HTMLCanvasElement, scene: Scene, geometry: Geometry, pitch: number) {
    const { isHex, width, height } = geometry;
    const { puzzle } = scene;
    const most = Math.floor(CANVAS_SIDE / Math.max(width, height));
    const pixels = Math.min(Math.ceil(pitch * devicePixelRatio), most);
    const style = { isHex, states: puzzle.states, pitch, pixels };
    const layout = JSON.stringify([style, width, height, "columns" in puzzle && puzzle.columns]);
    if (layout !== this.sheet?.layout) {
      [canvas.width, canvas.height] = [Math.ceil(width * pixels), Math.ceil(height * pixels)];
      const board = bitmap(new ImageData(canvas.width, canvas.height));
      this.sheet = { layout, board, tiles: new Map(), drawn: [] };
    }
    const { board, tiles, drawn } = this.sheet;
    for (let cell = 0, cells = lightsOf(puzzle).length; cell < cells; cell++) {
      const look = lookOf(scene, cell);
      const flags = +look.hole + 2 * +look.locked + 4 * +look.ignored + 8 * +look.next;
      const key = (flags << 24) | ((look.state ?? 255) << 16) | (look.presses << 8) | (look.weight & 255);
      if (drawn[cell] === key) continue;
      drawn[cell] = key;
      let tile = tiles.get(key);
      if (!tile) tiles.set(key, (tile = bitmap(drawTile(look, style))));
      const { x, y } = geometry.centre(cell);
      copy(tile, board, Math.round(x * pixels - tile.width / 2), Math.round(y * pixels - tile.height / 2));
    }
    canvas.getContext("2d")!.putImageData(board.image, 0, 0);
  }
}

/** Leaves out the clear corners of a hexagon's tile, where its neighbours lie. */
function copy({ width, height, words }: Bitmap, board: Bitmap, left: number, top: number) {
  for (let y = 0; y < height; y++) {
    const start = (top + y) * board.width + left;
    for (let x = 0; x < width; x++) {
      const word = words[y * width + x];
      if (word >= OPAQUE) board.words[start + x] = word;
    }
  }
}
