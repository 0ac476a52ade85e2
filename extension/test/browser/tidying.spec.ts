import { expect, look, test } from "../fixtures";
import { button, lookWideAndNarrow, toast } from "../fixtures/library";

test.use({ withoutModel: true });

test("gems are edited and deleted in bulk, collections are merged, and each is undone exactly", async ({
  chromium,
  host,
}) => {
  const stamps = Array.from({ length: 100 }, (_, index) => ({
    value: `I own stamp n${index}x`,
    collections: ["Stamps"],
  }));
  await host.seed([
    { value: "I keep a diary", collections: ["Secrets"], state: "hidden" },
    { value: "I write poems", collections: ["Secrets"] },
    { value: "I sing in a choir", collections: ["Pastimes"] },
  ]);
  await host.call("settings.update", { settings: { sites: { "claude.ai": { blockedCollections: ["Secrets"] } } } });
  const blocked = async () => (await host.call("settings.get", {})).settings.sites["claude.ai"]?.blockedCollections;
  let before = await host.gems();
  const page = await chromium.openPage("library.html");
  const bulk = (name: string) => page.getByRole("group", { name: "Selected gems" }).getByRole("button", { name });
  const tick = (text: string) => page.getByRole("listitem").filter({ hasText: text }).getByRole("checkbox");
  const undo = async () => {
    await button(page, "Undo").click();
    await expect(toast(page)).toContainText("Undone");
    expect(await host.gems()).toEqual(before);
  };

  await tick("choir").check();
  await tick("diary").click({ modifiers: ["Shift"] });
  await expect(page.getByText("3 selected")).toBeVisible();
  await lookWideAndNarrow(page, "bulk-selected");
  await bulk("Favourite").click();
  await expect(toast(page)).toContainText("Favourited 2 gems");
  await page.getByLabel("Filter by state").selectOption("favorited");
  await expect(page.getByRole("main").getByRole("listitem")).toContainText(["choir", "poems"]);
  await expect(page.getByRole("heading", { name: "2 of 3 gems" })).toBeVisible();
  await page.getByLabel("Select all").check();
  await bulk("Labels").click();
  await look(page, "bulk-labels");
  await page.keyboard.press("Escape");
  await expect(bulk("Labels")).toBeFocused();
  await undo();

  await host.call("contextEngine.addGems", { gems: stamps });
  before = await host.gems();
  await page.reload();

  // Selecting all takes in the rows that are not drawn, and none that the search leaves out.
  await page.getByLabel("Search gems").fill("stamp");
  await page.getByLabel("Select all").check();
  await bulk("Labels").click();
  const dialog = page.getByRole("dialog");
  await dialog.getByLabel("Collection", { exact: true }).fill("Album");
  await dialog.getByLabel("Their other collections").selectOption("moveTo");
  await dialog.getByLabel("Type").selectOption("goal");
  await button(page, "Save").click();
  await expect(toast(page)).toContainText("Relabelled 100 gems");
  const moved = (await host.gems()).filter((gem) => gem.collections.join() === "Album" && gem.semanticType === "goal");
  expect(moved).toHaveLength(100);
  await undo();

  await page.getByLabel("Select all").check();
  await bulk("Delete").click();
  await expect(toast(page)).toContainText("Deleted 100 gems");
  expect(await host.gems()).toHaveLength(3);
  await undo();

  await page.getByRole("tab", { name: "Collections" }).click();
  const collections = page.getByRole("list", { name: "Collections" }).getByRole("listitem");
  await lookWideAndNarrow(page, "collections");
  await collections.filter({ hasText: "Secrets" }).getByRole("button", { name: "Rename or merge" }).click();
  await page.keyboard.type("pastimes");
  await expect(dialog).toContainText("2 gems will join “Pastimes”");
  await page.keyboard.press("Enter");
  await expect(collections).toHaveText([/^Pastimes3 gems/, /^Stamps100 gems/]);
  expect(await blocked()).toEqual(["Pastimes"]);
  await undo();
  expect(await blocked()).toEqual(["Secrets"]);
  await button(page, "Secrets").click();
  await expect(page.getByRole("heading", { name: "2 of 103 gems" })).toBeVisible();
});
