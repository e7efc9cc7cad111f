/** What the tests ask of a browser that Playwright cannot drive. */

export const VIEWPORT = { width: 390, height: 664 };

export interface Driver {
  goto(url: string): Promise<unknown>;
  reload(): Promise<unknown>;
  /** Runs a function in the page. Only JSON goes in and out. */
  evaluate<Args extends unknown[], T>(run: (...args: Args) => T, ...args: Args): Promise<T>;
  /** A point of the viewport, in CSS pixels. */
  tap(x: number, y: number): Promise<unknown>;
  type(text: string): Promise<unknown>;
  /** Presses a letter while Control is held. */
  shortcut(letter: "a" | "c" | "v"): Promise<unknown>;
  chooseFile(selector: string, path: string): Promise<unknown>;
  /** The viewport as a PNG file. */
  screenshot(): Promise<Buffer>;
  close(): Promise<unknown>;
}
