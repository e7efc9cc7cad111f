/** Ways to look at the page and work it, the same through every driver. */

import { expect } from "@playwright/test";
import { PNG } from "pngjs";
import type { Driver } from "./driver";

export const ANSWER = "[aria-label=Answer]";
export const INSTRUCTION = "[aria-label='What to do']";

/** Playwright's own pauses grow to a second. */
const poll = (get: () => Promise<string>, message: string) => expect.poll(get, { message, intervals: [50] });

/** Runs in the page. `name` is an element's whole text. A fault says why a user could not see or tap it. */
function locate(selector: string, name: string) {
  const element = [...(document.querySelector("dialog[open]") ?? document).querySelectorAll(selector)].find(
    (element) => !name || element.textContent === name,
  );
  if (!element) return { x: 0, y: 0, fault: "absent" };
  const box = element.getBoundingClientRect();
  const [x, y] = [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)];
  const isInside = (outer: DOMRect) =>
    Math.min(box.left - outer.left, box.top - outer.top, outer.right - box.right, outer.bottom - box.bottom) >
    -1;
  function fault(element: Element) {
    if (!box.width || !box.height) return "empty";
    if (!isInside(new DOMRect(0, 0, innerWidth, innerHeight))) return "outside the viewport";
    // A dialog lies above the page, and not in its parent's box.
    for (let outer = element; !outer.matches("dialog, body");) {
      outer = outer.parentElement!;
      if (!isInside(outer.getBoundingClientRect())) return `outside ${outer.localName}.${outer.className}`;
    }
    if (!element.contains(document.elementFromPoint(x, y))) return "covered";
    if (Math.max(element.scrollWidth - box.width, element.scrollHeight - box.height) > 1) return "overfull";
    return "";
  }
  return { x, y, fault: fault(element) };
}

export class Phone {
  constructor(readonly driver: Driver) {}

  /** Waits until the element is in full view, and gives its centre. */
  async see(selector: string, name = "") {
    let found!: ReturnType<typeof locate>;
    const fault = async () => (found = await this.driver.evaluate(locate, selector, name)).fault;
    await poll(fault, `${selector} ${name}`).toBe("");
    return found;
  }

  async tap(selector: string, name = "") {
    const { x, y } = await this.see(selector, name);
    await this.driver.tap(x, y);
  }

  press(name: string) {
    return this.tap("button", name);
  }

  /** Taps where the frame is drawn. The frame itself lets taps through. */
  async tapFrame() {
    const [x, y] = await this.driver.evaluate(() => {
      const { x, y, width, height } = document.querySelector(".next-mark")!.getBoundingClientRect();
      return [x + width / 2, y + height / 2].map(Math.round);
    });
    await this.driver.tap(x, y);
  }

  text(selector: string) {
    return this.driver.evaluate((selector) => document.querySelector(selector)?.textContent ?? "", selector);
  }

  expectText(selector: string, text: string) {
    return poll(() => this.text(selector), selector).toContain(text);
  }

  /** A board of two states as a screen reader is told of it, written as it would be typed. */
  board() {
    return this.driver.evaluate(() =>
      [...document.querySelectorAll("main [role=grid][aria-label=Board] [role=row]")]
        .map((row) =>
          [...row.children].map((cell) => +/: on/.test(cell.getAttribute("aria-label")!)).join(""),
        )
        .join("/"),
    );
  }

  /** The same from a screenshot, by a pixel of each cell that lies between its marks and its edge. */
  async drawnBoard() {
    const rows = await this.driver.evaluate(() =>
      [...document.querySelectorAll("[role=row]")].map((row) =>
        [...row.children].map((cell) => {
          const { x, y, width, height } = cell.getBoundingClientRect();
          return [(x + 0.22 * width) / innerWidth, (y + 0.78 * height) / innerHeight];
        }),
      ),
    );
    const { data, width, height } = PNG.sync.read(await this.driver.screenshot());
    const stateAt = ([x, y]: number[]) => {
      const [red, , blue] = data.subarray(4 * (Math.round(y * height) * width + Math.round(x * width)));
      return red > 200 && blue < 120 ? "1" : red < 100 && blue > red ? "0" : "?";
    };
    return rows.map((row) => row.map(stateAt).join("")).join("/");
  }
}
