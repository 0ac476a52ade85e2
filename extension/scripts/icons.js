// Renders icons/mark.svg to the PNG sizes that the manifest names.
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { chromium } from "@playwright/test";
import { findChromium } from "./chromium.js";

const folder = join(import.meta.dirname, "../icons");
const browser = await chromium.launch(findChromium());
const page = await browser.newPage();
await page.setContent(`<body style="margin: 0; display: grid">${await readFile(join(folder, "mark.svg"), "utf8")}`);
for (const size of [16, 32, 48, 128]) {
  await page.setViewportSize({ width: size, height: size });
  await page.screenshot({ path: join(folder, `${size}.png`), omitBackground: true });
}
await browser.close();
