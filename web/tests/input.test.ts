import { expect } from "@playwright/test";
import { board, button, cell, field, linkTo, paste, test, verdict } from "./page";

/** Links of version 1 are frozen: this one must open for good. */
const SAMPLE = "#v=1&view=play&moves=0.6&puzzle=eJyrVipLLSrOzM9TsjLUUSouSSwqUbKKVjI0NFDSUTIwNASTBkqxtQAFsAsX";

test("the sample link opens", async ({ page }) => {
  await page.goto(SAMPLE);
  await expect(field(page, "Score")).toContainText("2 moves");
  expect(await board(page)).toBe("000/011/100");
  await button(page, "Restart").click();
  expect(await board(page)).toBe("110/011/010");
});

test("a reload loses nothing", async ({ page }) => {
  await button(page, "Three colours").click();
  await field(page, "Goal").selectOption("All the same");
  await button(page, "Play").click();
  await cell(page, 2, 2).click();
  const before = await board(page);
  await expect(page).toHaveURL(/moves=5/);
  await page.reload();
  await expect(field(page, "Score")).toContainText("1 move");
  await expect(field(page, "Goal")).toHaveValue("same");
  expect(await board(page)).toBe(before);
});

test("a copied link opens the same puzzle", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-read", "clipboard-write"]);
  await paste(page, "1_0/011");
  await button(page, "Copy link").click();
  await expect(page.getByRole("alert")).toContainText("Link copied");
  const link = await page.evaluate(() => navigator.clipboard.readText());
  const other = await context.newPage();
  await other.goto(link);
  await expect.poll(() => board(other)).toBe("1_0/011");
});

test("a damaged link gives a message and a usable page", async ({ page }) => {
  const damaged = [
    [SAMPLE.slice(0, -3), "cut short"],
    [SAMPLE.slice(0, -12) + "A" + SAMPLE.slice(-11), "cut short or changed"],
    [SAMPLE.replace("v=1", "v=2"), "later version"],
    [SAMPLE.replace("moves=0", "moves=99"), "names no button"],
    ["#%%%", "damaged"],
    [linkTo({ start: [[7]] }), "states run from 0 to 1"],
    [linkTo({ size: [50_000, 50_000] }), "up to 200x200"],
  ];
  for (const [link, message] of damaged) {
    await page.goto("about:blank");
    await page.goto(link);
    await expect(page.getByRole("alert")).toContainText(message);
    await button(page, "Clear").click();
    await expect(verdict(page)).toContainText("Solved");
  }
});

test("each form is pasted", async ({ page }) => {
  const forms = [
    ["Level 3\nxx.\n..x", "110/001"],
    ["[[0,1],[1,1]]", "01/11"],
    ["P1\n3 1\n1 0 1", "101"],
    ["2x2:edb7,8", "10/00"],
  ];
  for (const [text, rows] of forms) {
    await paste(page, text);
    await expect.poll(() => board(page)).toBe(rows);
  }
});

test("a paste on the page needs no dialog, and a binary file opens", async ({ page, context }) => {
  await context.grantPermissions(["clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText("101\n010"));
  await page.keyboard.press("ControlOrMeta+v");
  await expect.poll(() => board(page)).toBe("101/010");

  await button(page, "Paste").click();
  const buffer = Buffer.from("P4\n3 2\n\xc0\x20", "latin1");
  await page.getByLabel("Or open a file").setInputFiles({ name: "a.pbm", mimeType: "image/pbm", buffer });
  await expect.poll(() => board(page)).toBe("110/001");
});

test("a bad paste says where, and an option fixes it", async ({ page }) => {
  await paste(page, "101\n01");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("Line 2");
  await button(page, "Cancel").click();
  await paste(page, "XO\nOO");
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText("the symbols OX");
  await page.getByLabel("Symbols, off first").fill("OX");
  await button(page, "Load").click();
  await expect.poll(() => board(page)).toBe("10/00");
});

test("a kind of puzzle that the page cannot show is refused by name", async ({ page }) => {
  for (const [line, kind] of [
    ["walls", "walls"],
    ["cost A=2", "costs"],
    ["states N E S W", "named states"],
  ]) {
    await paste(page, `${line}\nA -> a b\nB -> b`);
    await expect(page.getByRole("dialog").getByRole("alert")).toContainText(kind);
    await button(page, "Cancel").click();
  }
});

test("names stay text", async ({ page }) => {
  const name = "<b id=markup>bold</b>";
  await page.goto(
    linkTo({ lights: [name, "__proto__"], buttons: [{ name, steps: { [name]: 1 } }], start: [1, 0] }),
  );
  for (const view of ["Solve", "Play", "Learn"]) {
    await button(page, view).click();
    await expect(page.getByText(name, { exact: true }).first()).toBeVisible();
    await expect(page.locator("#markup")).toHaveCount(0);
  }
});
