import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import {
  board,
  button,
  cell,
  enter,
  field,
  labels,
  linkTo,
  litPixels,
  paste,
  scrambled,
  test,
  timesIn,
  verdict,
} from "./page";

/** The command line, which scripts/test-web builds. */
const FLIPTILE = resolve(
  import.meta.dirname,
  "../..",
  process.env.CARGO_TARGET_DIR ?? "target",
  "debug/fliptile",
);

test("a board is entered, the presses shown are clicked, and it goes dark", async ({ page }) => {
  await button(page, "Clear").click();
  for (const [row, col] of [
    [1, 1],
    [1, 5],
    [2, 3],
    [3, 2],
    [3, 3],
    [3, 4],
    [4, 3],
    [5, 1],
    [5, 5],
  ]) {
    await cell(page, row, col).click();
  }
  expect(await board(page)).toBe("10001/00100/01110/00100/10001");
  await expect(verdict(page)).toContainText("Proved the fewest.There are 4 solutions");
  expect(await litPixels(page)).toBeGreaterThan(0);

  const shown = (await labels(page)).flat().flatMap((label, at) => (timesIn(label) ? [at] : []));
  await expect(verdict(page).getByRole("heading")).toHaveText(`${shown.length} presses`);
  await button(page, "Press").click();
  for (const at of shown) await page.getByRole("gridcell").nth(at).click();
  await expect(verdict(page)).toContainText("Solved");
  expect(await litPixels(page)).toBe(0);
});

test("the answers are those of the command line", async ({ page }) => {
  const puzzles = [
    // Two of its shortest solutions tie.
    { start: ["1111", "1111", "1111", "1111"] },
    scrambled(11),
    scrambled(19),
    scrambled(61),
    {
      start: ["110_", "0111", "1_01", "0010"],
      rule: "king",
      locked: [[1, 1]],
      ignored: [
        [4, 4],
        [1, 2],
        [2, 1],
      ],
    },
    { start: ["012", "345", "543"], states: 6, goal: "same" },
    { size: [6, 6], start: 1, wrap: "both" },
  ];
  for (const puzzle of puzzles) {
    const input = JSON.stringify({ version: 1, ...puzzle });
    const output = execFileSync(FLIPTILE, ["--to", "json"], { input, encoding: "utf8" });
    const { count, presses } = JSON.parse(output) as { count: number; presses: (number | null)[][] };
    await paste(page, input);
    await expect(verdict(page)).toContainText(`${count.toLocaleString("en")} pressesProved the fewest.`);
    // Larger boards, which need the vector searches, have labels only near the cursor.
    if (presses.length > 15) continue;
    const shown = (await labels(page)).map((row) =>
      row.map((label) => (label === "hole" ? null : timesIn(label))),
    );
    expect(shown).toEqual(presses);
  }
});

test("the presses are stepped through, forwards and back", async ({ page }) => {
  await paste(page, "110/011/010");
  await button(page, "Next").click();
  await expect(field(page, "Step")).toHaveText("1 of 4 made. Next: row 3, column 1.");
  expect(await board(page)).toBe("000/111/010");
  await field(page, "Presses made").press("End");
  await expect(field(page, "Step")).toHaveText("4 of 4 made. Solved.");
  expect(await litPixels(page)).toBe(0);
  await button(page, "Back").click();
  expect(await board(page)).toBe("000/001/011");
});

test("one quick drag paints every cell that it crosses, and is undone as one", async ({ page }) => {
  await button(page, "Clear").click();
  await cell(page, 2, 1).dragTo(cell(page, 2, 5));
  expect(await board(page)).toBe("00000/11111/00000/00000/00000");
  await button(page, "Undo").click();
  expect(await board(page)).toBe("00000/00000/00000/00000/00000");
});

test("holes, size, locks and ignored lights are edited", async ({ page }) => {
  await paste(page, "11/01");
  await button(page, "Increase columns").click();
  await enter(page, "Rows", 3);
  for (const [tool, row, col] of [
    ["Holes", 2, 1],
    ["Locks", 1, 1],
    ["Any", 3, 3],
  ] as const) {
    await button(page, tool).click();
    await cell(page, row, col).click();
  }
  expect(await board(page)).toBe("110/_10/000");
  await expect(cell(page, 1, 1)).toHaveAccessibleName(/locked/);
  await expect(cell(page, 3, 3)).toHaveAccessibleName(/any state/);

  await enter(page, "Rows", 1);
  await enter(page, "Columns", 1);
  await button(page, "Holes").click();
  await cell(page, 1, 1).click();
  await expect(page.getByRole("alert")).toContainText("Every cell is a hole");
  expect(await board(page)).toBe("1");
});

test("rule, wrap, states and goal are picked", async ({ page }) => {
  await paste(page, "000/000/000");
  await field(page, "Rule").selectOption("Stencil");
  await enter(page, "Stencil", "12");
  await expect(page.getByRole("alert")).toContainText("no centre");
  await field(page, "Rule").selectOption("Diagonal");
  await field(page, "Wrap").selectOption("Left to right");
  await button(page, "Increase states").click();
  await button(page, "Press").click();
  await cell(page, 1, 1).dblclick();
  expect(await board(page)).toBe("200/022/000");
  await expect(verdict(page)).toContainText("1 pressProved");

  await field(page, "Goal").selectOption("A pattern");
  await button(page, "Goal").click();
  for (const [row, col] of [
    [1, 1],
    [2, 2],
    [2, 3],
  ])
    await cell(page, row, col).dblclick();
  await expect(verdict(page)).toContainText("Solved");
});

test("an impossible board shows its certificate and the reason", async ({ page }) => {
  await paste(page, "10000/00000/00000/00000/00000");
  await expect(verdict(page)).toContainText("Impossible");
  const marked = await page.getByRole("gridcell", { name: "marked" }).count();
  expect([12, 16]).toContain(marked);
  await expect(cell(page, 1, 1)).toHaveAccessibleName(/marked/);
  await expect(verdict(page)).toContainText("Every press changes an even number of lights (1,1)");
});

test("every preset is solved by stepping to its end", async ({ page }) => {
  const presets = await field(page, "Presets").getByRole("button").all();
  expect(presets).toHaveLength(7);
  for (const preset of presets) {
    await preset.click();
    await expect(verdict(page)).toContainText("Proved the fewest");
    await field(page, "Presses made").press("End");
    await expect(field(page, "Step")).toContainText("Solved");
    await expect(page.getByLabel(/: (on|state [1-9])/)).toHaveCount(0);
  }
});

test("a hexagon is staggered, reaches six neighbours, and keeps its shape when it grows", async ({
  page,
}) => {
  await button(page, "Hexagon").click();
  await button(page, "Clear").click();
  const [upper, lower] = [(await cell(page, 1, 1).boundingBox())!, (await cell(page, 2, 1).boundingBox())!];
  expect(upper.x - lower.x).toBeCloseTo(upper.width / 2, 0);
  await button(page, "Press").click();
  await cell(page, 3, 3).click();
  expect(await board(page)).toBe("000/0110/01110/0110/000");
  await button(page, "Increase rows").click();
  expect(await board(page)).toBe("_000_/0110_/01110/0110_/_000_/00000");
  await expect(verdict(page)).toContainText("1 pressProved");
});

test("a wiring is edited in its table", async ({ page }) => {
  await paste(page, "states 4\nstart A=1\nturn -> A");
  await expect(button(page, "turn: press 3 times")).toBeVisible();
  await button(page, "Add a button").click();
  await enter(page, "Step of B2 on A", -1);
  await enter(page, "Name of button 2", "back");
  await expect(button(page, "back: press")).toBeVisible();

  await button(page, "Add a light").click();
  await enter(page, "Name of light 2", "constructor");
  await enter(page, "Start of constructor", 2);
  await expect(verdict(page)).toContainText("Impossible");
  await enter(page, "Name of light 1", "constructor");
  await expect(page.getByRole("alert")).toContainText("constructor");
  await expect(field(page, "Name of light 1")).toHaveValue("A");

  await button(page, "Remove light constructor").click();
  await button(page, "back: press").click();
  await expect(verdict(page)).toContainText("Solved");
});

test("a long search shows progress, and Stop leaves presses that work", async ({ page }) => {
  await page.goto(linkTo(scrambled(159)));
  await expect(verdict(page)).toContainText("not proved the fewest");
  await expect(page.getByRole("progressbar")).toBeVisible();
  await button(page, "Stop").click();
  await expect(button(page, "Search again")).toBeVisible();
  await expect(page.getByRole("progressbar")).toBeHidden();
  await field(page, "Presses made").press("End");
  await expect.poll(() => litPixels(page)).toBe(0);
  await button(page, "Search again").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
});

test("a search's result never lands on a changed board", async ({ page }) => {
  await page.goto(linkTo(scrambled(159)));
  await expect(page.getByRole("progressbar")).toBeVisible();
  const seen = await verdict(page).evaluateHandle((element) => {
    const seen: string[] = [];
    const note = () => document.querySelector("[aria-rowcount='4']") && seen.push(element.textContent);
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    return seen;
  });
  await button(page, "Torus").click();
  await expect(verdict(page)).toContainText("Proved");
  expect(new Set(await seen.jsonValue())).toEqual(new Set(["Solving…", await verdict(page).textContent()]));
});

test("a large board is zoomed and edited in the right place", async ({ page }) => {
  await page.goto(linkTo({ size: [100, 100] }));
  await button(page, "Zoom in").click();
  await page.locator(".frame").evaluate((frame) => frame.scrollTo(24 * 50, 24 * 60));
  await page.locator(".frame").click({ position: { x: 36, y: 12 } });
  await expect(cell(page, 61, 52)).toHaveAccessibleName(/: on/);
  await button(page, "Random").click();
  await expect.poll(() => litPixels(page)).toBeGreaterThan(100_000);
});
