import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, look, test } from "../fixtures";
import { button, drop, lookWideAndNarrow, toast } from "../fixtures/library";

test.use({ withoutModel: true });

const sample = (name: string) => readFile(join(import.meta.dirname, "../../../testdata/import", name), "utf8");
const result = (page: Page) => page.getByRole("region", { name: "Result of the import" });

async function download(page: Page, name: string) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return { name: file.suggestedFilename(), text: await readFile(await file.path(), "utf8") };
}

test("dropped files are previewed and counted, add nothing twice, and come back from an export", async ({
  chromium,
  host,
}) => {
  const files = { "gems.csv": await sample("gems.csv"), "claude.json": await sample("claude.json") };
  const page = await chromium.openPage("library.html#import");
  await lookWideAndNarrow(page, "import-start");
  await drop(page, { ...files, "odd.json": '{"what": 1}' });
  await expect(page.getByRole("listitem").filter({ hasText: "therapist" })).toContainText("Stays hidden");
  await button(page, "Keep 4 gems").click();
  await expect(result(page)).toContainText("Imported in part");
  await expect(result(page).getByRole("listitem").filter({ hasText: "1 failed" })).toContainText("odd.json");
  const { gems, sources } = (await host.call("host.status", {})).stats;
  expect([gems, sources > 0]).toEqual([4, true]);
  await expect(result(page)).toContainText(`${gems + sources} imported`);
  await lookWideAndNarrow(page, "import-result");

  await page.getByRole("link", { name: "Gems" }).click();
  await expect(page.getByRole("heading", { name: "4 gems" })).toBeVisible();
  await drop(page, files);
  await expect(result(page)).toContainText("Nothing new to import");
  await expect(result(page)).toContainText(`${gems + sources} skipped: already in the library`);
  expect((await host.call("host.status", {})).stats).toMatchObject({ gems, sources });
  await drop(page, { "empty.txt": "" });
  await expect(result(page)).toContainText("Nothing was imported");

  const before = await host.gems();
  const table = await download(page, "Export CSV");
  expect(table.name).toMatch(/^backstory-gems-[\d-]{10}\.csv$/);
  for (const { value } of before) expect(table.text).toContain(value);
  const archive = await download(page, "Export archive");
  await expect(toast(page)).toContainText(`Exported 4 gems and ${sources} source`);
  await host.call("contextEngine.deleteGems", { ids: before.map(({ id }) => id) });
  await drop(page, { [archive.name]: archive.text });
  await expect(result(page)).toContainText("4 skipped: deleted from the library earlier");
  await button(page, "Import the 4 deleted earlier").click();
  await expect(result(page).getByRole("heading")).toHaveText("Imported");
  expect(await host.gems()).toEqual(before);
});

test("an import can be cancelled, and thousands of facts are chosen a page at a time", async ({ chromium, host }) => {
  const list = Array.from({ length: 2500 }, (_, index) => `- I own ${index % 2 ? "stamp" : "coin"} n${index}x`).join(
    "\n",
  );
  const page = await chromium.openPage("library.html#import");
  await expect(page.getByLabel("Paste its answer")).toBeVisible();
  await page.getByLabel("Paste its answer").fill("- I avoid dairy\n- I live in Leeds");
  // A paused relay holds the import open for as long as the test needs.
  await expect.poll(() => host.signalRelay("SIGSTOP")).toBeDefined();
  await button(page, "Review facts").click();
  await expect(page.getByRole("progressbar")).toBeVisible();
  await look(page, "import-progress");
  await button(page, "Cancel").click();
  await expect(result(page)).toContainText("Import cancelled");
  await expect(result(page)).not.toContainText("0 imported");
  await expect(page.getByLabel("Paste its answer")).toHaveValue(/Leeds/);
  await host.signalRelay("SIGCONT");

  await drop(page, { "hoard.txt": list });
  await expect(page.getByRole("list", { name: "Facts found" }).getByRole("listitem")).toHaveCount(60);
  await page.getByRole("link", { name: "Inbox" }).click();
  await page.getByRole("link", { name: "Import" }).click();
  await page.getByLabel("Search facts").fill("coin");
  await page.getByLabel("All 1,250 that match").uncheck();
  await page.getByLabel("Search facts").fill("");
  await page.getByLabel("I own coin n0x").check();
  await lookWideAndNarrow(page, "import-choosing");
  await button(page, "Keep 1,251 gems").click();
  await expect(result(page)).toContainText("1,251 imported, 1,249 skipped, 0 failed");
  await expect(result(page)).toContainText("1,249 skipped: not chosen");
  const saved = (await host.gems()).map(({ value }) => value);
  expect([saved.length, saved.filter((value) => value.includes("coin"))]).toEqual([1251, ["I own coin n0x"]]);
});
