/** Where the cells of a grid lie. The unit is the distance between two neighbours in a row. */

import { lightsOf, type Light } from "../model/lights";
import type { Grid } from "../model/types";

/** From a hexagon's centre to a corner. */
export const HEX_RADIUS = 1 / Math.sqrt(3);

export class Geometry {
  readonly isHex: boolean;
  readonly width: number;
  readonly height: number;
  /** The first cell of each row, and then the number of cells. */
  private readonly starts = [0];
  private readonly lights: Light[];

  constructor(grid: Grid) {
    this.isHex = grid.rule === "hex";
    this.lights = lightsOf(grid);
    grid.start.forEach((cells, row) => this.starts.push(this.starts[row] + cells.length));
    this.width = Math.max(...this.starts.slice(1).map((end) => this.centre(end - 1).x)) + 0.5;
    this.height = this.centre(this.lights.length - 1).y + this.centre(0).y;
  }

  centre(cell: number) {
    const { row, column } = this.lights[cell];
    return this.isHex
      ? { x: (column + 1) / 2, y: HEX_RADIUS * (1 + 1.5 * row) }
      : { x: column + 0.5, y: row + 0.5 };
  }

  /** The cells of a row; none if there is no such row. */
  row(row: number): number[] {
    const length = this.starts[row + 1] - this.starts[row] || 0;
    return Array.from({ length }, (_, place) => this.starts[row] + place);
  }

  /** Of these cells, the first that is nearest to a point. */
  nearest(cells: number[], x: number, y: number): number | undefined {
    const distances = cells.map((cell) => Math.hypot(this.centre(cell).x - x, this.centre(cell).y - y));
    return cells[distances.indexOf(Math.min(...distances))];
  }

  cellAt(x: number, y: number): number | undefined {
    const row = Math.floor(this.isHex ? y / (1.5 * HEX_RADIUS) : y);
    const cell = this.nearest([...this.row(row - 1), ...this.row(row)], x, y);
    if (cell === undefined) return;
    const centre = this.centre(cell);
    const isInside = Math.abs(centre.x - x) <= 0.5 && Math.abs(centre.y - y) <= this.centre(0).y;
    return isInside ? cell : undefined;
  }
}
