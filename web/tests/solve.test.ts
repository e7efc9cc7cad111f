import { expect } from "@playwright/test";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { example, labels, linkTo, scrambled, test, timesIn, verdict } from "./page";

/** The command line, which scripts/test-web builds. */
const FLIPTILE = resolve(
  import.meta.dirname,
  "../..",
  process.env.CARGO_TARGET_DIR ?? "target",
  "debug/fliptile",
);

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
    await page.goto(linkTo(puzzle));
    await expect(verdict(page)).toContainText(`${count.toLocaleString("en")} pressesProved the fewest.`);
    // Larger boards, which need the vector searches, have labels only near the cursor.
    if (presses.length > 15) continue;
    const shown = (await labels(page)).map((row) =>
      row.map((label) => (label === "hole" ? null : timesIn(label))),
    );
    expect(shown).toEqual(presses);
  }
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
  await example(page, "Torus");
  await expect(verdict(page)).toContainText("Proved");
  expect(new Set(await seen.jsonValue())).toEqual(new Set(["Searching…", await verdict(page).textContent()]));
});
