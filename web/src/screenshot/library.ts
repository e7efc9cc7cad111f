/** The library's reading of pictures, on the page's own thread. */

import init, { Shot } from "../../pkg/screenshot";
import url from "../../pkg/screenshot_bg.wasm?url";
import { compile, once } from "../engine/modules";

/** Pixels right of and below the picture's top left corner. */
export type Point = [number, number];

export type Color = [number, number, number];

export interface Placement {
  /** Clockwise from the top left. */
  corners: Point[];
  rows: number;
  cols: number;
}

export interface Cells {
  /** The colours that the board shows, from the darkest. */
  palette: Color[];
  /** The state that each of those most likely stands for. */
  states: number[];
  /** Each cell's place in the palette, in reading order. */
  colors: number[];
  /** How many colours the cells fall into by themselves. The closest were joined to fit the palette. */
  groups: number;
  /** The cells that fit no colour, or show two. */
  unclear: number[];
  /** The ends of the lines between the cells. */
  lines: [Point, Point][];
}

const load = once(async () => init({ module_or_path: await compile(url) }));

export class Reader {
  private constructor(private readonly shot: Shot) {}

  static async of({ width, height, data }: ImageData) {
    await load();
    return new Reader(new Shot(width, height, new Uint8Array(data.buffer)));
  }

  /** The largest board of this size, or of any. */
  find(rows = 0, cols = 0) {
    const found = this.shot.find(rows, cols);
    return found === undefined ? undefined : (JSON.parse(found) as Placement);
  }

  read({ corners, rows, cols }: Placement, states: number) {
    return JSON.parse(this.shot.read(Float64Array.from(corners.flat()), rows, cols, states)) as Cells;
  }

  free() {
    this.shot.free();
  }
}
