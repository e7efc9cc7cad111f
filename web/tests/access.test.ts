import { AxeBuilder } from "@axe-core/playwright";
import { expect } from "@playwright/test";
import { board, button, cell, field, paste, test, verdict } from "./page";

test("the keyboard alone enters and solves a board", async ({ page }) => {
  await paste(page, "000/000/000");
  const type = async (keys: string) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  const tabTo = async (name: string) => {
    const hasFocus = () => field(page, name).evaluate((element) => element === document.activeElement);
    for (let tabs = 0; tabs < 30 && !(await hasFocus()); tabs++) await type("Tab");
    await expect(field(page, name)).toBeFocused();
  };
  await tabTo("Board");
  await type("1 1 0 0 Space End Enter ArrowDown ArrowLeft Space");
  expect(await board(page)).toBe("110/011/010");
  await expect(field(page, "Board")).toHaveAttribute("aria-activedescendant", "cell-7");
  await expect(verdict(page)).toContainText("4 presses");
  await tabTo("Presses made");
  await type("Tab Enter Enter Enter Enter");
  expect(await board(page)).toBe("000/000/000");
});

for (const [colorScheme, width] of [
  ["light", 360],
  ["dark", 1200],
] as const) {
  test.describe(`${colorScheme}, ${width} px wide`, () => {
    test.use({ colorScheme, viewport: { width, height: 740 }, hasTouch: true });

    test("a finger sets a light", async ({ page }) => {
      await paste(page, "00/00");
      await cell(page, 2, 1).tap();
      expect(await board(page)).toBe("00/10");
    });

    test("every view passes axe, and fits", async ({ page }) => {
      const scan = async () => {
        expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
      };
      const views = { Solve: "Proved the fewest", Play: "Par is", Learn: "The answer" };
      for (const preset of ["Three colours", "Turning statues"]) {
        await button(page, preset).click();
        for (const [view, words] of Object.entries(views)) {
          await button(page, view).click();
          await expect(page.getByRole("main")).toContainText(words);
          await scan();
        }
      }
      await paste(page, "XO");
      await scan();
    });
  });
}
