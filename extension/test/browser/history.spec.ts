import { expect, look, test } from "../fixtures";
import type { Host } from "../fixtures/host";
import { button, lookWideAndNarrow, toast } from "../fixtures/library";

test.use({ withoutModel: true });

const gemini = { site: "gemini.google.com", conversationId: "one" };

/** Saves a page, and attaches it to the Gemini conversation. */
async function attachPage(host: Host): Promise<void> {
  const page = { url: "https://example.org/noise", title: "Heat pump noise", text: "A heat pump hums at 45 decibels." };
  const { contextId } = await host.call("sources.index", page);
  await host.call("bundle.update", { ...gemini, add: [{ contextId, type: "fullDocument" }] });
}

test("history says what each site was told, charts use, and can be deleted", async ({ chromium, host }) => {
  const values = ["I avoid dairy", "I live in Leeds", "I keep a diary", "I play chess", "I drive a van"];
  const [dairy = "", leeds = "", diary = "", chess = ""] = (await host.seed(values)).map(({ id }) => id);
  await attachPage(host);
  const { prompt, contexts } = await host.call("enrich-prompt", { ...gemini, prompt: "Is it loud?" });
  const message = `${prompt}\n${values.join("\n")}`;
  await host.call("conversation.sent", { ...gemini, message, contexts, gemIds: [dairy, leeds], removed: [diary] });
  await host.call("conversation.sent", { ...gemini, message, gemIds: [dairy], removed: [leeds] });
  await host.call("conversation.sent", { site: "claude.ai", conversationId: "two", message, gemIds: [chess] });
  await host.call("contextEngine.deleteGem", { id: chess });

  const page = await chromium.openPage("library.html#history");
  const receipts = page.getByRole("list", { name: "Receipts" }).getByRole("listitem");
  await receipts.getByRole("button", { name: /^Claude/ }).click();
  await expect(receipts.filter({ hasText: "Claude" })).toContainText("A deleted gem");
  await receipts.getByRole("button", { name: /1 document, 2 gems, ~\d+ tokens/ }).click();
  const first = receipts.filter({ hasText: "1 document" });
  for (const told of ["Heat pump noise", "Whole document", "I avoid dairy", "I live in Leeds"])
    await expect(first).toContainText(told);
  await lookWideAndNarrow(page, "history");
  await page.getByLabel("Site", { exact: true }).selectOption("Gemini (2)");
  await expect(page.getByText("2 gems and 1 document, in 2 messages")).toBeVisible();
  await expect(receipts).toHaveCount(2);

  await page.getByRole("tab", { name: "Messages" }).press("ArrowRight");
  const legend = page.getByRole("group", { name: "Gems" }).getByRole("button");
  await expect(legend).toHaveText(["Used 2", "Always removed 1", "Never used 1"]);
  await expect(page.getByRole("list", { name: "Gems: used" }).getByRole("listitem")).toHaveText([
    /dairy2 sent$/,
    /Leeds1 sent, 1 removed$/,
  ]);
  await lookWideAndNarrow(page, "history-usage");
  await legend.last().click();
  await expect(page.getByRole("list", { name: "Gems: never used" })).toHaveText("I drive a van");

  const left = async () => (await host.call("receipts.list", {})).receipts.map(({ site }) => site).sort();
  await page.getByRole("tab", { name: "Messages" }).click();
  await first.getByRole("button", { name: "Delete receipt" }).click();
  await button(page, "Delete").click();
  await expect(receipts).toHaveCount(1);
  await button(page, "Delete history").click();
  await page.keyboard.press("Escape");
  expect(await left()).toEqual(["claude.ai", gemini.site]);
  await button(page, "Delete history").click();
  await button(page, "Delete").click();
  await expect(page.getByRole("heading", { name: "No receipts" })).toBeVisible();
  expect(await left()).toEqual(["claude.ai"]);
});

test("proposals are counted, then kept, edited or dismissed", async ({ chromium, host }) => {
  const page = await chromium.openPage("library.html#inbox");
  await button(page, "Turn on proposals").click();
  await expect(toast(page)).toContainText("Proposals are on");
  await host.call("conversation.sent", { ...gemini, message: "I just moved to Bristol. Where should I run?" });
  for (const value of ["I like tea", "I own a boat"]) await host.call("inbox.propose", { site: "mcp", value });
  await page.reload();
  const proposal = (text: string) => page.getByRole("listitem").filter({ hasText: text });
  await expect(page.getByRole("link", { name: "Inbox 3 waiting" })).toBeVisible();

  await proposal("tea").getByRole("button", { name: "Edit" }).click();
  await page.getByRole("textbox", { name: "Gem" }).fill("I like green tea");
  await lookWideAndNarrow(page, "inbox");
  await page
    .getByRole("listitem")
    .filter({ has: page.getByRole("textbox") })
    .getByRole("button", { name: "Keep" })
    .click();
  await proposal("boat").getByRole("button", { name: "Dismiss" }).click();
  await expect(page.getByRole("link", { name: "Inbox 1 waiting" })).toBeVisible();
  await proposal("Gemini").getByRole("button", { name: "Keep" }).click();
  await expect(page.getByRole("heading", { name: "Nothing is waiting" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Inbox", exact: true })).toBeVisible();
  expect((await host.gems()).map(({ value }) => value)).toEqual([
    expect.stringContaining("Bristol"),
    "I like green tea",
  ]);
});

test("site rules, the token limit and presets are set in Settings, and the host obeys", async ({ chromium, host }) => {
  await host.seed([{ value: "I keep a diary", collections: ["Secrets"] }]);
  await attachPage(host);
  await host.call("presets.save", { ...gemini, name: "Heating" });
  const gets = async (site: string) =>
    (await host.call("contextEngine.search", { query: "diary", site })).results.length;
  const page = await chromium.openPage("library.html#settings");

  await page.getByLabel("Block a collection for Gemini").selectOption("Secrets");
  await expect(page.getByRole("group", { name: "Gemini" })).toContainText("Never getsSecrets");
  await page.getByLabel("Mode for Gemini").selectOption("automatic");
  await page.getByLabel("Mode for Perplexity").selectOption("off");
  await page.getByLabel("Mode for Desktop assistants").selectOption("off");
  await page.getByLabel("Another site").fill("not a site");
  await button(page, "Add site").click();
  await expect(toast(page)).toContainText("Enter a site’s address");
  await page.getByLabel("Another site").fill("https://www.Chat.example.com/new");
  await button(page, "Add site").click();
  await expect(page.getByLabel("Mode for chat.example.com")).toHaveValue("off");
  await expect(page.getByLabel("Mode for Perplexity")).toHaveValue("off");
  const sites = [gemini.site, "www.perplexity.ai", "mcp", "chat.example.com", "claude.ai"];
  expect(await Promise.all(sites.map(gets))).toEqual([0, 0, 0, 0, 1]);
  await page.getByRole("heading", { name: "Settings" }).scrollIntoViewIfNeeded();
  await lookWideAndNarrow(page, "site-rules");

  await button(page, "Allow Secrets again").click();
  await button(page, "Remove chat.example.com").click();
  await expect(page.getByLabel("Mode for chat.example.com")).toHaveCount(0);
  await page.getByLabel("Token limit").fill("5");
  await page.keyboard.press("Enter");
  await expect(toast(page)).toContainText("from 200 to");
  await page.getByLabel("Token limit").fill("8,000");
  await page.keyboard.press("Enter");
  await expect(toast(page)).toContainText("Token limit saved");
  const { settings } = await host.call("settings.get", {});
  expect(settings.tokenLimit).toBe(8000);
  expect(settings.sites).toEqual({
    [gemini.site]: { mode: "automatic" },
    "perplexity.ai": { mode: "off" },
    mcp: { mode: "off" },
  });

  await expect(page.getByRole("region", { name: "Presets" })).toContainText("Heat pump noise");
  await button(page, "Delete Heating").click();
  await look(page, "presets");
  await button(page, "Delete").click();
  await expect(button(page, "Delete Heating")).toHaveCount(0);
  expect((await host.call("presets.list", {})).presets).toEqual([]);
});
