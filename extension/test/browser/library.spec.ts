import type { Page } from "@playwright/test";
import { expect, look, test } from "../fixtures";
import { BREAKFAST, person, relevant } from "../fixtures/person";

const rows = (page: Page) => page.getByRole("region", { name: /\d gems?$/ }).getByRole("listitem");
const row = (page: Page, text: string) => rows(page).filter({ hasText: text });
const toast = (page: Page) => page.getByRole("status", { name: "Last change" });

test("gems are added and edited by keyboard, and stay text", async ({ chromium, host }) => {
  const page = await chromium.openPage("library.html");
  await expect(page.getByRole("heading", { name: "No gems yet" })).toBeVisible();
  await look(page, "library-empty");

  const markup = "I like <img src=x> & tea";
  await page.keyboard.press("n");
  for (const value of [markup, "I avoid dairy", "i avoid dairy."]) {
    await page.keyboard.type(value);
    await page.keyboard.press("Enter");
    await expect(toast(page)).toContainText(value === "i avoid dairy." ? "You already have" : value);
  }
  await expect(rows(page)).toContainText(["I avoid dairy", markup]);

  await page.getByLabel("Search gems").press("ArrowDown");
  await page.keyboard.press("Enter");
  const editor = page.getByRole("form", { name: "Edit gem" });
  await expect(editor.getByLabel("Gem", { exact: true })).toBeFocused();
  await editor.getByLabel("Gem", { exact: true }).fill("I avoid dairy and eggs");
  await editor.getByLabel("Type").selectOption("goal");
  await editor.getByLabel("Collections").fill("Kitchen, Body");
  await look(page, "library-editing");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("button", { name: "I avoid dairy and eggs" })).toBeFocused();
  expect((await host.gems())[0]).toMatchObject({
    value: "I avoid dairy and eggs",
    collections: ["Kitchen", "Body"],
    semanticType: "goal",
  });

  await row(page, "eggs").getByRole("button", { name: "eggs" }).click();
  await editor.getByLabel("Type").selectOption("");
  await editor.getByLabel("Collections").fill("");
  await editor.getByRole("button", { name: "Save" }).click();
  await expect(editor).toHaveCount(0);
  expect((await host.gems())[0]).toMatchObject({ autoCollections: true, autoType: true });
});

test("a gem that the host refuses is explained, and its text is kept", async ({ chromium }) => {
  const page = await chromium.openPage("library.html");
  const tooLong = "word ".repeat(2100);
  await page.getByLabel("New gem").fill(tooLong);
  await page.keyboard.press("Enter");
  await expect(toast(page)).toContainText("holds up to");
  await expect(page.getByLabel("New gem")).toHaveValue(tooLong);
  await look(page, "library-refused");
});

test("search and filters narrow the list", async ({ chromium, host }) => {
  await host.seed([
    ...person,
    { value: "I like the Café Müller", collections: ["Haunts"], semanticType: "preference", state: "favorited" },
    { value: "I want to open a bar", collections: ["Haunts"], semanticType: "goal", state: "hidden" },
  ]);
  const page = await chromium.openPage("library.html");
  await expect(rows(page)).toHaveCount(person.length + 2);
  await look(page, "library-gems");

  await page.keyboard.press("/");
  await page.keyboard.type("muller cafe");
  await expect(rows(page)).toContainText(["Café Müller"]);
  await expect(rows(page)).toHaveCount(1);
  await page.getByLabel("Search gems").fill("kitten");
  await expect(page.getByRole("region", { name: "Closest in meaning" })).toContainText("a cat called Miso");
  await look(page, "library-search");
  await page.keyboard.press("Escape");

  await page.getByLabel("Filter by collection").selectOption("Haunts");
  await expect(rows(page)).toHaveCount(2);
  await page.getByLabel("Filter by type").selectOption("goal");
  await expect(rows(page)).toHaveText([/open a bar/]);
  await page.getByLabel("Filter by state").selectOption("favorited");
  await look(page, "library-no-match");
  await page.getByRole("button", { name: "Clear filters" }).click();
  await expect(rows(page)).toHaveCount(person.length + 2);

  await page.setViewportSize({ width: 380, height: 760 });
  await look(page, "library-narrow");
  expect(await page.getByRole("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
});

test("a gem is favoured, hidden and deleted, and each can be taken back", async ({ chromium, host }) => {
  const [gem] = await host.seed([{ value: relevant.oatmeal, collections: ["Mornings"] }]);
  await host.call("contextEngine.muteGem", { id: gem?.id ?? "", kind: "trip", muted: true });
  const suggested = async () => (await host.call("enrich-prompt", { prompt: BREAKFAST })).gems.length;
  const page = await chromium.openPage("library.html");
  const button = (name: string) => page.getByRole("button", { name, exact: true });

  await button("Favourite").click();
  await expect(button("Favourite")).toHaveAttribute("aria-pressed", "true");
  await button("Hide from chats").click();
  await expect(rows(page)).toContainText("Hidden");
  expect(await suggested()).toBe(0);
  await button("Undo").click();
  await expect(button("Favourite")).toHaveAttribute("aria-pressed", "true");
  expect(await suggested()).toBe(1);

  const kept = await host.gems();
  await button("Delete").click();
  await expect(toast(page)).toContainText("Deleted");
  expect(await host.gems()).toEqual([]);
  await page.keyboard.press("ControlOrMeta+z");
  await expect(rows(page)).toContainText("Not for trip planning");
  expect(await host.gems()).toEqual(kept);
  await look(page, "library-muted");

  await button("Allow for trip planning again").click();
  await expect(rows(page)).not.toContainText("Not for");
  expect((await host.gems())[0]?.mutedFor ?? []).toEqual([]);
});

test("a replacement is offered, and can be undone or declined", async ({ chromium, host }) => {
  await host.seed(["I live in Leeds", "I like olives", "I moved to Bristol", "I don't like olives"]);
  const hidden = async () => (await host.gems()).filter(({ state }) => state === "hidden").map(({ value }) => value);
  const page = await chromium.openPage("library.html");
  const offers = page.getByRole("region", { name: "Has this changed?" }).getByRole("listitem");
  await expect(offers).toHaveCount(2);
  await look(page, "library-offers");

  await offers.filter({ hasText: "Bristol" }).getByRole("button", { name: "Replace" }).click();
  await expect(row(page, "Leeds")).toContainText("Replaced");
  expect(await hidden()).toEqual(["I live in Leeds"]);
  await look(page, "library-replaced");
  await toast(page).getByRole("button", { name: "Undo" }).click();
  await expect(row(page, "Leeds")).not.toContainText("Replaced");

  await offers.filter({ hasText: "olives" }).getByRole("button", { name: "Keep both" }).click();
  await expect(offers.filter({ hasText: "olives" })).toHaveCount(0);
  expect(await hidden()).toEqual([]);
});

test.describe("a library longer than one reply", () => {
  test.use({ withoutModel: true });

  test("arrives whole, and is drawn a page at a time", async ({ chromium, host }) => {
    // Hidden gems are quick to save, since they are not compared with the others.
    const value = (index: number) => `Note ${index} ${"─".repeat(3000)} n${index}x`;
    await host.seed(Array.from({ length: 150 }, (_, index) => ({ value: value(index), state: "hidden" as const })));
    const page = await chromium.openPage("library.html");
    await expect(page.getByRole("heading", { name: "150 gems" })).toBeVisible();
    await expect(rows(page)).toHaveCount(60);
    await rows(page).last().hover();
    await page.mouse.wheel(0, 400);
    await expect(rows(page)).toHaveCount(120);
    await page.getByLabel("Search gems").fill("n0x");
    await expect(rows(page)).toHaveText([/^Note 0 /]);

    await page.setViewportSize({ width: 1100, height: 400 });
    await page.getByLabel("Search gems").clear();
    await rows(page).nth(30).scrollIntoViewIfNeeded();
    await page.getByRole("link", { name: "Import and export" }).click();
    await expect(
      page.getByRole("heading", { level: 1, name: "Import" }),
      "the next view starts at its top",
    ).toBeInViewport();
  });
});
