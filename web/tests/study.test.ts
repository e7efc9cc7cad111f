/** Play and Learn. */

import { expect } from "@playwright/test";
import {
  board,
  button,
  cell,
  enter,
  example,
  field,
  instruction,
  inView,
  linkTo,
  litPixels,
  paste,
  scrambled,
  test,
  verdict,
} from "./page";

test("a level has the chosen par, and hints follow a shortest way from any position", async ({ page }) => {
  await button(page, "Play").tap();
  await enter(page, "Par", 4);
  await button(page, "Make a level").tap();
  await expect(verdict(page)).toHaveText("0 movesGoal: all off. Par is 4.");
  const parts = [page.getByRole("grid"), verdict(page), button(page, "Hint"), button(page, "Undo")];
  const boxes = await inView(parts);

  const start = await board(page);
  await cell(page, 3, 3).tap();
  await expect(verdict(page)).toContainText("1 move");
  await button(page, "Undo").tap();
  expect(await board(page)).toBe(start);

  // A button that a shortest way spares.
  await button(page, "Solve").tap();
  await expect(page.getByRole("gridcell", { name: "press" })).toHaveCount(4);
  const spared = await page
    .getByRole("gridcell", { name: /: (on|off)$/ })
    .first()
    .getAttribute("id");
  await button(page, "Play").tap();
  await page.locator(`#${spared}`).tap();
  await button(page, "Hint").tap();
  await expect(instruction(page)).toContainText(/best way takes \d/);
  const left = Number(/takes (\d)/.exec(await instruction(page).innerText())![1]);
  expect(left).toBeLessThanOrEqual(5);
  for (let more = left; more > 0; more--) {
    await button(page, "Hint").tap();
    await expect(instruction(page)).toContainText(`best way takes ${more} move`);
    expect(await inView(parts)).toEqual(boxes);
    await page.getByRole("gridcell", { name: "next" }).tap();
  }
  await expect(verdict(page)).toContainText(`Solved in ${left + 1} moves`);
  expect(await litPixels(page)).toBe(0);
});

test("a par that cannot exist is refused", async ({ page }) => {
  await paste(page, "110/011/010");
  await button(page, "Play").tap();
  await enter(page, "Par", 10);
  await button(page, "Make a level").tap();
  await expect(page.getByRole("alert")).toContainText("No such board has par 10: the worst case is 9");
  expect(await board(page)).toBe("110/011/010");
});

test("Play says what each lever does, and refuses a move into a wall", async ({ page }) => {
  await example(page, "Lock with sliding plates");
  await button(page, "Play").tap();
  await expect(button(page, "Top plate")).toHaveAccessibleDescription(/Top.\s\+1, .Middle.\s−1/);
  await button(page, "Middle plate").tap();
  await expect(page.getByRole("alert")).toContainText("Middle");
  await expect(verdict(page)).toContainText("0 moves");
  await button(page, "Top plate").tap();
  await expect(page.getByRole("img", { name: "Top: state 7" })).toBeVisible();
  await button(page, "Top plate back").tap();
  await expect(page.getByRole("img", { name: "Top: state 6" })).toBeVisible();
});

test("the chase table is one tap from the game", async ({ page }) => {
  await button(page, "Play").tap();
  await button(page, "Table").tap();
  const entries = page.getByRole("dialog").locator("tbody tr");
  await expect(entries).toHaveCount(7);
  const entry = entries.filter({ has: field(page, "on, on, on, off, off") });
  await expect(entry.getByRole("img").last()).toHaveAccessibleName("none, press, none, none, none");
  await button(page, "Back to the game").tap();
  await expect(button(page, "Table")).toBeFocused();
});

test("Learn explains the puzzle, and its chase card is true or absent", async ({ page }) => {
  const [main, card] = [page.getByRole("main"), page.getByRole("region", { name: "Chasing the lights" })];
  await button(page, "Learn").tap();
  await expect(page.getByRole("heading", { name: "Chase row 1" })).toBeVisible();
  await expect(main).toContainText("The goal is all off.");
  await expect(card.locator("tbody tr")).toHaveCount(7);
  await expect(main).not.toContainText("--");

  const learn = (puzzle: object) => page.goto(`${linkTo(puzzle)}&view=learn`);
  await learn({ size: [4, 4], start: 1 });
  await expect(card).toContainText("needs no table");
  await learn({ size: [5, 7], states: 6, start: 1 });
  await expect(card).toContainText("5 times and its light is still wrong");
  for (const puzzle of [{ start: ["1101001"], wrap: "horizontal" }, { start: ["11_", "011"] }]) {
    await learn(puzzle);
    await expect(card).toBeHidden();
  }

  await example(page, "Turning statues");
  await expect(page.getByRole("heading", { name: "Find the presses" })).toBeVisible();
  await expect(page.getByRole("figure", { name: "each lever" })).toContainText(/Stone.Stag.\s\+2/);
  await expect(main).not.toContainText("--");
});

test("Stop in Learn is reported as stopped", async ({ page }) => {
  await page.goto(`${linkTo(scrambled(159))}&view=learn`);
  const lesson = page.getByRole("region", { name: "step by step" });
  await lesson.getByRole("button", { name: "Stop" }).tap();
  await expect(lesson.getByRole("status")).toHaveText("Stopped before it was ready.");
});
