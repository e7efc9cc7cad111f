import { expect, test } from "@playwright/test";
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { stripVTControlCharacters } from "node:util";
import { verdict } from "./page";

test("the README's command builds the page and serves it on loopback", async ({ page }) => {
  const server = spawn("../scripts/web", ["--port", "0"], { stdio: ["pipe", "pipe", "ignore"] });
  try {
    let address;
    for await (const line of createInterface(server.stdout)) {
      address = /http:\/\/127\.0\.0\.1:\d+\//.exec(stripVTControlCharacters(line))?.[0];
      if (address) break;
    }
    await page.goto(address ?? "about:blank");
    await expect(verdict(page)).toContainText("Proved the fewest");
  } finally {
    server.kill();
  }
});
