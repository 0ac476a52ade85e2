import type { Page } from "@playwright/test";
import { expect, look, test } from "../fixtures";
import { drop } from "../fixtures/library";
import { pdf, printed, scanned } from "../fixtures/pdf";

const titles = (page: Page) => page.locator(".source-row a");

test("each dropped file gets its own status, and the readable ones are found by page", async ({ chromium, host }) => {
  const page = await chromium.openPage("library.html#sources");
  await expect(page.getByText("No sources yet")).toBeVisible();
  await look(page, "sources-empty");

  await drop(page, {
    "normal.pdf": pdf([printed("A guide to bees"), printed("The waggle dance points to flowers.")]),
    "scan.pdf": pdf([scanned]),
    "locked.pdf": pdf([printed("Words")], { locked: true }),
    "nul.pdf": pdf([printed("A guide to ants"), printed("They march."), printed("Leafcutters~~ farm a fungus.")]),
    "empty.txt": Buffer.alloc(0),
    "kyoto.txt": Buffer.from("京都の紅葉は十一月が見頃です"),
    "tokyo.txt": Buffer.from("東京の都市計画"),
  });
  await expect(page.getByRole("region", { name: "Added files" }).getByRole("listitem")).toHaveText(
    [
      /normal.*Added/,
      /scan.*no text.*Not added/i,
      /locked.*password.*Not added/,
      /nul.*Added/,
      /empty.*empty.*Not added/,
      /Added/,
      /Added/,
    ],
    { timeout: 60_000 },
  );
  await expect(page.getByText("4 of 7 files added")).toBeVisible();
  await expect(titles(page)).toHaveCount(4);
  await look(page, "sources-dropped");
  await page.getByRole("button", { name: "Clear this list" }).click();

  const first = page.locator(".source-row").first();
  for (const [query, title, place] of [
    ["京都", "kyoto", "見頃"],
    ["紅葉", "kyoto", "見頃"],
    ["waggle", "normal", "p. 2"],
    ["fungus", "nul", "p. 3"],
  ] as const) {
    await page.getByRole("textbox", { name: "Search sources" }).fill(query);
    await expect(first.locator("mark").first()).toHaveText(query);
    await expect(first.getByRole("link")).toContainText(title);
    await expect(first).toContainText(place);
  }

  await first.getByRole("link").click();
  await expect(page.getByRole("region", { name: "Text" })).toContainText(/Page 3\s*Leafcutters farm a fungus/);
  await look(page, "source-pdf");
  await page.getByRole("button", { name: "Delete", exact: true }).click();
  await page.getByRole("button", { name: "Delete for good" }).click();
  await expect(page.getByRole("textbox", { name: "Search sources" })).toHaveValue("fungus");
  await expect(titles(page).filter({ hasText: "nul" })).toHaveCount(0);
  expect((await host.call("sources.list", {})).total).toBe(3);
});

test("the list draws a page at a time, filters, and shows one source", async ({ chromium, host }) => {
  const savedAt = "2020-03-04T12:00:00Z";
  await Promise.all(
    Array.from({ length: 60 }, (_, index) =>
      host.call("sources.index", { url: `https://old.test/${index}`, text: `Minutes of meeting ${index}.`, savedAt }),
    ),
  );
  const url = "https://heat.test/noise";
  const title = "How loud is a <b>heat pump</b>?";
  const text = `A modern heat pump hums at about 40 decibels from three metres away. That is as quiet as a library.

Rubber feet stop the hum from travelling through a wall. Night mode slows the fan, and costs a little efficiency.`;
  await host.call("sources.index", { url, title, text });
  await host.call("sources.index", { url, text, selection: { text: "Night mode slows the fan" } });
  await host.call("sources.index", {
    url: "https://claude.ai/chat/1",
    title: "Balcony plans",
    kind: "conversation",
    batches: ["User:\nWill the neighbours hear it?", "Assistant:\nOnly at night."],
  });

  const page = await chromium.openPage("library.html#sources");
  await expect(page.getByRole("heading", { name: "62 sources" })).toBeVisible();
  await expect(titles(page)).toHaveCount(50);
  await look(page, "sources-list");
  await page.getByRole("button", { name: "Show more" }).scrollIntoViewIfNeeded();
  await expect(titles(page)).toHaveCount(62);

  await page.getByLabel("Date", { exact: true }).selectOption("Past week");
  await expect(titles(page)).toHaveText(["Balcony plans", title]);
  await page.getByLabel("Kind", { exact: true }).selectOption("Conversations");
  await expect(titles(page)).toHaveText(["Balcony plans"]);
  await page.getByLabel("Site", { exact: true }).selectOption("heat.test");
  await page.getByRole("button", { name: "Clear filters" }).click();

  await page.keyboard.press("/");
  await page.keyboard.type("rubber decibels");
  await expect(page.locator(".source-row mark")).toContainText(["decibels"]);
  await look(page, "sources-search");
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: title })).toBeFocused();
  await expect(page.getByRole("region", { name: "Summary" })).toContainText("heat pump");
  await expect(page.getByRole("link", { name: "Show in the original" })).toHaveAttribute(
    "href",
    `${url}#:~:text=Night%20mode%20slows%20the%20fan`,
  );
  await look(page, "source-page");

  await page.goBack();
  await expect(titles(page).first()).toBeFocused();
  await page.locator(".source-row").first().getByRole("button", { name: "Delete" }).click();
  await look(page, "sources-delete");
  await page.getByRole("button", { name: "Delete for good" }).click();
  await expect(titles(page).filter({ hasText: "heat pump" })).toHaveCount(0);
  await page.goForward();
  await expect(page.getByText("This source is gone")).toBeVisible();
});

test("a source whose embedding was given up is named, and can be retried", async ({ chromium, host }) => {
  const text = Array.from({ length: 9000 }, (_, index) => `Ledger line ${index} records a sack of barley.`).join(" ");
  await host.call("sources.index", { url: "https://farm.test/ledger", title: "The ledger", text });
  // The host gives up on a source after dying over it five times in a row.
  await expect
    .poll(
      async () => {
        const status = await host.call("host.status", {}).catch(() => undefined);
        if (status?.model.state === "ready" && status.stats.failedJobs === 0) process.kill(status.pid, "SIGKILL");
        return status?.stats.failedJobs;
      },
      { intervals: [50], timeout: 90_000 },
    )
    .toBe(1);

  const page = await chromium.openPage("library.html#sources");
  const failures = page.getByRole("region", { name: "1 source can be found by keywords only" });
  await expect(failures).toContainText("The ledger The daemon stopped 5 times");
  await look(page, "sources-failed");
  await failures.getByRole("button", { name: "Retry" }).click();
  await expect(page.getByRole("progressbar", { name: "Indexing" })).toBeVisible();
  await expect(failures).toHaveCount(0);
  await look(page, "sources-indexing");
});
