import { defineConfig } from "@playwright/test";

export default defineConfig({
  testDir: "test/browser",
  // Runs on different builds keep their results apart.
  outputDir: process.env.BACKSTORY_DIST ? `${process.env.BACKSTORY_DIST}-results` : "test-results",
  workers: 1,
  forbidOnly: true,
  reporter: "list",
  // Nothing is timed: these only end a hang, with room for a busy machine.
  timeout: 120_000,
  expect: { timeout: 20_000 },
});
