import type { Page } from "@playwright/test";
import { expect, look, test } from "../fixtures";
import { type Browser, EXTENSION_ORIGIN } from "../fixtures/browser";
import { expectScrolledTo, QUESTION, reading, saveReading } from "../fixtures/reading";
import { layouts } from "../fixtures/sites/layouts";
import { serveSite } from "../fixtures/sites/serve";
import { Spotlight } from "../fixtures/spotlight";

test.afterEach(({ chromium }) => chromium.context.unrouteAll());

async function pasted(chromium: Browser): Promise<string> {
  const page = await chromium.context.newPage();
  await page.setContent("<textarea></textarea>");
  await page.locator("textarea").press("ControlOrMeta+v");
  const text = await page.locator("textarea").inputValue();
  await page.close();
  return text;
}

test("search as you type, filter, and open a page at its passage", async ({ chromium, host }) => {
  await saveReading(host);
  const spotlight = await Spotlight.inWindow(chromium);
  const { page, rows, selected, box } = spotlight;

  await expect(rows).toHaveText([/^Living with/, /^A slow sourdough/, /^Planning rules/, /^京都/]);
  await look(page, "recent");

  await spotlight.search("heat pump balc");
  await expect(page.getByRole("group", { name: "Sources" }).getByRole("option")).toHaveCount(2);
  await expect(page.getByRole("group", { name: "Gems" }).getByRole("option")).toHaveText([/^My heat pump/]);
  const noise = rows.filter({ hasText: "Living with a heat pump" });
  await expect(noise).toContainText(/homes\.example · \w{3} \d+/);
  await expect(noise.locator("mark").filter({ hasText: "balcony" })).toBeVisible();
  await expect(noise.locator("img")).toHaveAttribute("src", /^\/_favicon\//);
  await expect(noise.locator("img")).not.toHaveJSProperty("naturalWidth", 0);
  await expect(spotlight.status).toHaveText("3 results");
  await look(page, "results");

  await box.press("ArrowUp");
  await expect(selected).toContainText("My heat pump");
  await expect(box).toHaveAttribute("aria-activedescendant", (await selected.getAttribute("id")) as string);
  await box.press("Enter");
  await expect(spotlight.status).toHaveText("Gem copied");
  expect(await pasted(chromium)).toBe("My heat pump is on the balcony");

  const { source } = await host.call("sources.lookUp", { url: reading.bread.url });
  for (const [query, filter, label, expected] of [
    ["heat pump", "Site", "council.example", [/^Planning rules/]],
    ["heat pump", "Date", "Past week", [/^Living with/, /^My heat pump/]],
    ["heat pump", "Kind", "Gems", [/^My heat pump/]],
    ["", "Category", source?.category, [/^A slow sourdough/]],
    ["heat pump", "Kind", "PDFs", []],
  ] as const) {
    await spotlight.search(query);
    await page.getByLabel(filter, { exact: true }).selectOption({ label });
    await expect(rows).toHaveText([...expected]);
    if (expected.length === 0) await look(page, "filtered-out");
    await spotlight.button("Clear filters").click();
  }

  // Enter comes before the results do, and still opens the best of them.
  await chromium.context.route(reading.noise.url, (route) =>
    route.fulfill({ contentType: "text/html", body: reading.noise.html }),
  );
  await box.fill("as loud as a fridge");
  await expectScrolledTo(await spotlight.leaveBy("Enter"), "#target");
  await expect.poll(() => page.isClosed()).toBe(true);
});

test("research with no model gives extracts and sources, and hands the prompt to a chat, unsent", async ({
  chromium,
  host,
}) => {
  await saveReading(host);
  const research = await host.call("sources.research", { query: QUESTION });
  expect(research.sources.map(({ url }) => url).sort()).toEqual([reading.rules.url, reading.noise.url]);
  const spotlight = await Spotlight.inWindow(chromium);
  const { page } = spotlight;

  await spotlight.research(QUESTION);
  await expect(page.getByText("not written by a model")).toBeVisible();
  const extracts = page.getByRole("list", { name: "Extracts" });
  await expect(extracts).toContainText("forty-two decibels");
  await expect(extracts).toContainText('<img src="https://tracker.example/page.png">');
  await look(page, "extracts");

  await extracts
    .getByRole("button", { name: /^Source 2:/ })
    .first()
    .click();
  await expect(page.getByRole("tab", { name: "Sources 2" })).toHaveAttribute("aria-selected", "true");
  const cards = page.getByRole("article");
  await expect(cards).toHaveCount(2);
  await expect(cards.nth(1)).toBeFocused();
  for (const [index, { title, cost, matches }] of research.sources.entries()) {
    await expect(cards.nth(index).getByRole("heading")).toHaveText(title);
    await expect(cards.nth(index)).toContainText(`${cost.toLocaleString("en")} tokens`);
    await expect(cards.nth(index).getByRole("listitem")).toHaveCount(matches.length);
  }
  await look(page, "sources");

  await page.keyboard.press("c");
  await expect(spotlight.status).toHaveText("Prompt copied");
  expect(await pasted(chromium)).toBe(research.prompt);

  const received = await serveSite(chromium.context, layouts.Claude);
  const chat = await spotlight.leaveBy("2");
  await expect(chat.getByRole("textbox", { name: "Message" })).toContainText(QUESTION);
  expect(received).toEqual([]);
  await chat.getByRole("button", { name: /^Send/ }).click();
  await expect.poll(() => received.map((text) => text.trim())).toEqual([research.prompt.trim()]);
});

test("a source and a passage are added to the chat last used", async ({ chromium, host, openChat }) => {
  await saveReading(host);
  const chat = await openChat("Claude");
  await chat.type("Hello");
  await chat.control();
  const spotlight = await Spotlight.inWindow(chromium);

  await spotlight.search("sourdough");
  await spotlight.box.press("Alt+Enter");
  await expect(spotlight.status).toHaveText("Source added to Claude");
  await spotlight.search("as loud as a fridge");
  await spotlight.box.press("Shift+Enter");
  await expect(spotlight.status).toHaveText("Passage added to Claude");

  await chat.page.bringToFront();
  const { dialog } = await chat.openPanel();
  await expect(dialog).toContainText("A slow sourdough loaf");
  await expect(dialog).toContainText("Living with a heat pump");
});

test("an empty library, a slow host and a missing one each say so", async ({ chromium, host }) => {
  await host.unregister();
  const spotlight = await Spotlight.inWindow(chromium);
  const { page } = spotlight;
  await expect(page.getByRole("alert")).toContainText("backstory install");
  await look(page, "no-host");

  await host.register();
  await spotlight.box.press("Enter");
  await expect(page.getByRole("heading", { name: "No sources yet" })).toBeVisible();
  await look(page, "empty");
  await spotlight.search("zebra");
  await expect(page.getByRole("heading", { name: "Nothing matches “zebra”" })).toBeVisible();

  await host.signalRelay("SIGSTOP");
  await spotlight.box.press("Enter");
  await expect(spotlight.status).toHaveText("Reading your sources…");
  await look(page, "loading");
  await host.signalRelay("SIGCONT");
  await expect(page.getByRole("heading", { name: /^Nothing in your saved sources covers/ })).toBeVisible();
  await page.keyboard.press("Escape");
  await expect(spotlight.button("Research")).toBeVisible();
});

/** Embeds the spotlight's frame as a page's own script could, with a made-up pass. */
function embed(page: Page): Promise<void> {
  return page.evaluate(async (url) => {
    const frame = Object.assign(document.createElement("iframe"), { id: "copy", src: url, width: 800, height: 600 });
    await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
    const { port1, port2 } = new MessageChannel();
    frame.contentWindow?.postMessage({ pass: "1-2-3-4" }, "*", [port2]);
    port1.postMessage({ open: true, theme: "light", typed: "heat pump" });
  }, `${EXTENSION_ORIGIN}/frames/spotlight.html`);
}

test("a page that embeds the spotlight itself gets nothing", async ({ chromium, host, openChat }) => {
  await saveReading(host);
  const chat = await openChat("Claude");
  await embed(chat.page);
  const copy = chat.page.frameLocator("#copy");
  await expect(copy.getByRole("alert")).toContainText("This page may not use");
  await expect(copy.getByRole("listbox")).toHaveCount(0);

  // Any other site cannot even load it, or tell that it exists.
  const other = await chromium.context.newPage();
  await other.route(reading.bread.url, (route) => route.fulfill({ contentType: "text/html", body: "<body>" }));
  await other.goto(reading.bread.url);
  await embed(other);
  expect(other.frames().filter((frame) => frame.url().startsWith(EXTENSION_ORIGIN))).toEqual([]);
  for (const file of ["frames/spotlight.html", "spotlight.html", "overlay.js"]) {
    expect(await other.evaluate((url) => fetch(url).then(Boolean, () => false), `${EXTENSION_ORIGIN}/${file}`)).toBe(
      false,
    );
  }
});
