import { expect } from "@playwright/test";
import { board, button, cell, enter, field, litPixels, paste, test } from "./page";

test("a level has the chosen par, and hints follow a shortest way from any position", async ({ page }) => {
  await button(page, "Play").click();
  await enter(page, "Par", 4);
  await button(page, "New level").click();
  const score = field(page, "Score");
  await expect(score).toContainText("0 movesPar is 4.");

  const start = await board(page);
  await cell(page, 3, 3).click();
  await expect(score).toContainText("1 move");
  await button(page, "Undo").click();
  expect(await board(page)).toBe(start);

  // A button that a shortest way spares: pressing it lengthens the way by one.
  await button(page, "Solve").click();
  await expect(page.getByRole("gridcell", { name: "press" })).toHaveCount(4);
  const spared = await page
    .getByRole("gridcell", { name: /: (on|off)$/ })
    .first()
    .getAttribute("id");
  await button(page, "Play").click();
  await page.locator(`#${spared}`).click();
  await button(page, "Hint").click();
  await expect(score).toContainText(/takes \d more/);
  const left = Number(/takes (\d) more/.exec(await score.innerText())![1]);
  expect(left).toBeLessThanOrEqual(5);
  for (let more = left; more > 0; more--) {
    await button(page, "Hint").click();
    await expect(score).toContainText(`takes ${more} more`);
    await page.getByRole("gridcell", { name: "next" }).click();
  }
  await expect(score).toContainText(`Solved in ${left + 1} moves`);
  expect(await litPixels(page)).toBe(0);
});

test("a par that cannot exist is refused", async ({ page }) => {
  await paste(page, "110/011/010");
  await button(page, "Play").click();
  await enter(page, "Par", 10);
  await button(page, "New level").click();
  await expect(page.getByText("No such board has par 10: the worst case is 9; lower the par.")).toBeVisible();
  expect(await board(page)).toBe("110/011/010");
});

test("Learn explains the board and gives its chase table", async ({ page }) => {
  await button(page, "Learn").click();
  await expect(page.getByRole("heading", { name: "Chase row 1" })).toBeVisible();
  await expect(page.getByRole("heading", { name: "The answer" })).toBeVisible();
  await expect(page.getByRole("main")).not.toContainText("--");
  const entries = page.locator(".chase tbody tr");
  await expect(entries).toHaveCount(7);
  await expect(
    entries
      .filter({ has: field(page, "on, on, on, off, off") })
      .getByRole("img")
      .last(),
  ).toHaveAccessibleName("none, press, none, none, none");

  await button(page, "Turning statues").click();
  await expect(page.getByRole("heading", { name: "Find the presses" })).toBeVisible();
  await expect(page.getByRole("region", { name: "The chase table" })).toContainText("rectangle");
  await expect(entries).toHaveCount(0);
  await expect(page.getByRole("main")).not.toContainText("--");
});
