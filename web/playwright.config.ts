import { defineConfig } from "@playwright/test";
import { launchOptions } from "./tests/page";

export default defineConfig({
  testDir: "tests",
  workers: 1,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: { launchOptions, viewport: { width: 1200, height: 800 } },
  projects: [
    { name: "tests", testMatch: "*.test.ts" },
    { name: "measure", testMatch: "measure.ts" },
  ],
});
