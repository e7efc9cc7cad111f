/** Nothing is lost. */

import { expect, type Page } from "@playwright/test";
import { newGame, routeOf, withAnswer, withMoves, withShorter } from "../src/model/game";
import type { Puzzle, Run, Solution } from "../src/model/types";
import { board, button, cell, example, instruction, labels, linkTo, paste, test, verdict } from "./page";

const place = async (page: Page) => [await labels(page), await instruction(page).innerText()];

test("a reload, the browser's Back and a change of view keep the very last tap", async ({ page }) => {
  await paste(page, "110/011/010");
  const trips = [
    () => page.reload(),
    async () => (await page.goto("about:blank"), page.goBack()),
    async () => {
      for (const view of ["Play", "Learn", "Solve"]) await button(page, view).tap();
    },
  ];
  for (const trip of trips) {
    await button(page, "Next").tap();
    const before = await place(page);
    await trip();
    await expect.poll(() => place(page)).toEqual(before);
  }
  await expect(instruction(page)).toContainText("4 of 4");
});

test("a new tab goes on where the last one was", async ({ page, context, site }) => {
  await example(page, "Torus");
  await button(page, "Next").tap();
  const other = await context.newPage();
  await other.goto(site);
  await expect.poll(() => place(other)).toEqual(await place(page));
});

for (const view of ["Solve", "Play"]) {
  test(`each change is undone in ${view}, after a reload`, async ({ page }) => {
    await button(page, "Next").tap();
    await button(page, view).tap();
    const before = await labels(page);
    const changes = [
      () => example(page, "Ring"),
      () => paste(page, "10/01"),
      () => button(page, "Decrease rows").tap(),
      () => button(page, "Increase states").tap(),
      ...(view === "Play" ? [() => button(page, "Restart").tap()] : []),
    ];
    for (const change of changes) {
      await change();
      await expect.poll(() => labels(page)).not.toEqual(before);
      await page.reload();
      await button(page, "Undo").tap();
      await expect.poll(() => labels(page)).toEqual(before);
      await button(page, "Dismiss").tap();
    }
  });
}

test("an edit while stepping applies to the copied board, and can be undone", async ({ page }) => {
  await paste(page, "110/011/010");
  await button(page, "Next").tap();
  const before = await place(page);
  await button(page, "Edit").tap();
  await cell(page, 3, 3).tap();
  expect(await board(page)).toBe("110/011/011");
  await button(page, "Undo").tap();
  await button(page, "Done").tap();
  expect(await place(page)).toEqual(before);
});

test("Solve in mid-game answers the present position, and says so", async ({ page }) => {
  await button(page, "Play").tap();
  await cell(page, 1, 1).tap();
  const position = await board(page);
  await button(page, "Solve").tap();
  await expect(verdict(page)).toContainText("7 more pressesProved the fewest. From here, after 1 press.");
  expect(await board(page)).toBe(position);
});

test("a better answer waits until it is asked for, and a worse one is never taken", () => {
  const answer = (...buttons: number[]): Solution => {
    const [runs, count] = [buttons.map((button): Run => [button, 1]), buttons.length];
    return { status: "feasible", runs, count, cost: count, lowerBound: 1, solutions: null };
  };
  const begun = withMoves(withAnswer(newGame({} as Puzzle), 0, answer(1, 2, 3)), [[1, 1]]);
  const game = withAnswer(withAnswer(begun, 0, answer(7, 8)), 0, answer(4, 5, 6, 9));
  expect(routeOf(game)).toMatchObject({ ahead: answer(2, 3).runs, shorter: answer(7, 8) });
  expect(routeOf(withShorter(game, routeOf(game)!))!.ahead).toEqual(answer(7, 8).runs);
});

test("the link of version 1 in the manual opens, with its moves", async ({ page }) => {
  await page.goto(
    "#v=1&view=play&moves=0.6&puzzle=eJyrVipLLSrOzM9TsjLUUSouSSwqUbKKVjI0NFDSUTIwNASTBkqxtQAFsAsX",
  );
  await expect(verdict(page)).toContainText("2 moves");
  expect(await board(page)).toBe("000/011/100");
});

test("a move that a link cannot make is refused, and the puzzle stays", async ({ page }) => {
  const before = await board(page);
  await page.goto(`${linkTo({ start: ["10"] })}&moves=0x-1`);
  await expect(page.getByRole("alert")).toContainText("This link cannot be opened");
  expect(await board(page)).toBe(before);
});

test("one Undo too many is taken back, even after a move and a reload", async ({ page }) => {
  await paste(page, "110/011/010");
  await button(page, "Undo").tap();
  await button(page, "Next").tap();
  await page.reload();
  await button(page, "Bring back what was undone").tap();
  expect(await board(page)).toBe("110/011/010");
});

test("an edit that changes nothing keeps the place", async ({ page }) => {
  await button(page, "Next").tap();
  for (const name of ["Edit", "Locks", "Clear", "Done"]) await button(page, name).tap();
  await expect(instruction(page)).toContainText("2 of 6");
});

test("an answer is dropped once the moves no longer lead to its position", () => {
  const moved = withMoves(newGame({} as Puzzle), [[1, 1]]);
  const game = withAnswer(moved, 1, { status: "impossible", weights: null, modulus: null, reason: "" });
  expect(withMoves(game, [...game.moves, [2, 1]]).plans).toHaveLength(1);
  expect(withMoves(game, [[2, 1]]).plans).toEqual([]);
});
