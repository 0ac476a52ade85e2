import { expect, look, test } from "../fixtures";
import { askWorker, CLAUSE, KYOTO, manualPages, NOISE, saveDocuments } from "../fixtures/documents";
import { photograph } from "../fixtures/look";
import { BREAKFAST, GEMS_HEADING, relevant } from "../fixtures/person";
import { layouts } from "../fixtures/sites/layouts";

for (const layout of ["new ChatGPT", "Claude", "Gemini"] as const) {
  test(`${layout}: a mention, a selection, PDF pages, receipts, a preset, and each site rule`, async ({
    chromium,
    host,
    openChat,
  }) => {
    const site = new URL(layouts[layout].url).hostname;
    const check: typeof look = async (...state) => (layout === "Claude" ? look(...state) : undefined);
    const { noise, selection } = await saveDocuments(host);
    await host.seed([
      { value: relevant.oatmeal, collections: ["Food"], semanticType: "preference" },
      { value: relevant.dairy, collections: ["Health"] },
    ]);
    const chat = await openChat(layout);
    await expect(await chat.control()).toBeVisible();
    expect(await askWorker(chromium, "chat.add", { piece: selection })).toEqual({ reply: { site } });
    await expect(await chat.control("Backstory: 1 document to add")).toBeVisible();
    await chat.page.reload();

    await chat.type(`${BREAKFAST}. Is `);
    await check(await chat.mention("pump no", "Heat pump noise"), "mentions");
    await chat.page.keyboard.press("Enter");
    await expect(chat.editor).toContainText('@"Heat pump noise"');
    await chat.page.keyboard.insertText("bad?");
    let panel = await chat.openPanel();
    await panel.button("Sources").click();
    await panel.dialog.getByLabel("Kind").selectOption("PDFs");
    await expect(panel.row("Heat pump noise")).toHaveCount(0);
    await panel.button("Choose pages").click();
    await panel.dialog.getByLabel("Pages", { exact: true }).fill("2");
    await panel.dialog.getByRole("checkbox", { name: "Clean the glass" }).check();
    await check(panel.frame, "panel-pages");
    await panel.button("Attach 2 pages").click();
    await expect(panel.documents).toHaveText([/noise.*Mentioned\d+ tokens/, /Lease.*Selection/, /manual.*Pages 2–3/]);
    await expect(panel.dialog).toContainText(/\d+ of 4,000 tokens/);
    await check(panel.frame, "panel-documents");
    await panel.accept();

    const first = await chat.send();
    expect(first).toContain(`Referenced Content:\n${NOISE}\n`);
    expect(first).toContain(`Selected Text:\n${CLAUSE}\n`);
    expect(first).toContain(`Pages 2, 3:\n${manualPages[1]}`);
    expect(manualPages.map((page) => first.includes(page))).toEqual([false, true, true, false]);
    expect(first).toContain(`\n\nUser Query: ${BREAKFAST}. Is [REF:${noise.contextId}] bad?\n\n${GEMS_HEADING}`);
    const line = expect.stringMatching(/^3 documents, 2 gems, ~\d+ tokens$/);
    await expect.poll(() => chat.receipts()).toEqual([line]);
    await chat.page.waitForURL(/[\da-f-]{36}$/);
    await chat.page.reload();
    await expect.poll(() => chat.receipts()).toEqual([line]);
    const receipt = await chat.expandReceipt();
    await expect(receipt.getByRole("listitem")).toContainText([
      "Heat pump noise",
      "Selection",
      "Pages 2–3",
      "I ",
      "I ",
    ]);
    await check(receipt, "receipt");

    // The bundle has followed the chat to its address, and is not sent twice unless asked.
    await chat.type(BREAKFAST);
    panel = await chat.openPanel();
    await expect(panel.dialog.getByRole("region", { name: "Already told" }).getByRole("listitem")).toHaveCount(3);
    await panel.row("Lease").getByRole("button", { name: "Send again" }).click();
    await expect(panel.documents).toHaveText([/Lease/]);
    await check(panel.frame, "panel-told");
    await panel.button("Presets").click();
    await panel.dialog.getByLabel("Preset name").fill("Moving in");
    await panel.button("Save as preset").click();
    await expect(panel.row("Moving in")).toContainText("Lease, Oven manual");
    await check(panel.frame, "panel-presets");
    await panel.accept();
    const second = await chat.send("Enter");
    const parts = [CLAUSE, relevant.dairy, "Preheat", relevant.oatmeal];
    expect(parts.map((part) => second.includes(part))).toEqual([true, true, false, false]);
    await expect.poll(() => chat.receipts()).toEqual([line, expect.stringMatching(/^1 document, 1 gem, /)]);

    const setRule = async (rule: object) => {
      await host.call("settings.update", { settings: { sites: { [site]: rule } } });
      await chat.page.goto(layouts[layout].url);
    };
    await setRule({ mode: "automatic", blockedCollections: ["Health"] });
    await chat.type(`${BREAKFAST} `);
    await chat.mention("movi", "Moving in");
    await chat.page.keyboard.press("Tab");
    await expect(await chat.control("adds 2 documents, 1 gem when you send")).toBeVisible();
    await check(await chat.frame("control"), "control-automatic");
    const third = await chat.send(layout === "Gemini" ? "button" : "Enter");
    expect(parts.map((part) => third.includes(part))).toEqual([true, false, true, true]);
    expect(third).toMatch(new RegExp(`User Query: ${BREAKFAST}\\s+${GEMS_HEADING}`));
    await expect.poll(() => chat.receipts()).toEqual([expect.stringMatching(/^2 documents, 1 gem, /)]);

    await setRule({ mode: "off" });
    await chat.type(`${BREAKFAST} @heat`);
    panel = await chat.openPanel("shortcut");
    await expect(panel.dialog).toContainText("off on this site");
    await check(panel.frame, "panel-off");
    expect((await chat.send()).replace("\\", "")).toBe(`${BREAKFAST} @heat`);
    expect(chat.page.frames()).toEqual([chat.page.mainFrame(), panel.frame]);
    expect(chat.received).toHaveLength(4);
    expect((await host.call("receipts.list", { site })).receipts).toHaveLength(3);
  });
}

test("the panel suggests, searches, previews, clears, and explains what it leaves out", async ({
  chromium,
  host,
  openChat,
}) => {
  const { noise } = await saveDocuments(host);
  const chat = await openChat("Claude");
  await chat.type("How loud is a heat pump on a balcony? Ask @Nobody");
  let panel = await chat.openPanel();
  await expect(panel.dialog).toContainText("@Nobody is not one of your sources");
  const suggested = panel.dialog.getByRole("region", { name: "Suggested" }).getByRole("listitem");
  await expect(suggested).toHaveText([/Heat pump noise/]);
  await look(panel.frame, "panel-suggested");
  await suggested.getByRole("button", { name: "Attach" }).click();
  await panel.documents.getByRole("button", { name: "Show text" }).click();
  await expect(panel.dialog.getByRole("region", { name: "Exact text" })).toHaveText(NOISE);
  await chat.page.keyboard.press("Escape");

  await panel.button("Sources").click();
  await expect(panel.button("Attach")).toHaveCount(3);
  await look(panel.frame, "panel-library");
  await chat.page.keyboard.insertText("紅葉");
  await expect(panel.button("Attach")).toHaveCount(1);
  await panel.button("Attach").click();
  await expect(panel.button("Attached")).toBeVisible();
  await panel.button("Back").click();
  await expect(panel.documents).toHaveCount(2);
  await panel.settled();
  await panel.button("Clear all").click();
  await expect(panel.documents).toHaveCount(0);
  await panel.button("Undo").click();
  await expect(panel.documents).toHaveCount(2);
  await panel.button("Close").click();

  await host.call("sources.delete", { contextId: noise.contextId });
  panel = await chat.openPanel();
  await expect(panel.dialog).toContainText("was deleted or has changed, so it is left out");
  await look(panel.frame, "panel-gone");
  await panel.button("Detach").click();
  await expect(panel.dialog).not.toContainText("was deleted");
  await panel.accept();
  const sent = await chat.send();
  expect(sent).toContain(`Full Document Content:\n${KYOTO}`);
  expect(sent).not.toContain("fridge");
  expect(sent).toMatch(/User Query: How loud is a heat pump on a balcony\? Ask @Nobody$/);

  // With no chat open, a piece waits for the next one.
  const [manual] = (await host.call("sources.list", { filters: { kinds: ["pdf"] } })).sources;
  await chat.page.close();
  const piece = { contextId: manual?.contextId, type: "pageRange", pages: [4] };
  expect(await askWorker(chromium, "chat.add", { piece })).toEqual({ reply: {} });
  const next = await openChat("Grok");
  await next.type("Explain");
  await expect(await next.control("1 document to add")).toBeVisible();
  await (await next.openPanel()).accept();
  expect(await next.send()).toContain(manualPages[3]);
});

test("a source that only shares a word or a theme is not suggested, and long documents share one notice", async ({
  host,
  openChat,
}) => {
  const save = (title: string, text: string) =>
    host.call("sources.index", { url: `https://news.example/${title}`, title, text });
  await save(
    "Hockey",
    "The captain scored twice tonight, and the home side won the game by four goals to one. ".repeat(30),
  );
  await save("Ledger", "The farm sold nine sacks of barley at the autumn market, and bought a plough. ".repeat(30));
  await host.call("settings.update", { settings: { tokenLimit: 400 } });
  await save("Supper", "For a quick dinner, cook pasta with garlic and tomatoes.");
  await save("Catering", "A caterer should bring spare plates, and see the kitchen before the dinner.");
  await host.seed([]);
  const chat = await openChat("Claude");
  await chat.type("What should I cook tonight?");
  let panel = await chat.openPanel();
  await expect(panel.dialog.getByRole("region", { name: "Suggested" }).getByRole("listitem")).toHaveText([/Supper/]);
  await panel.button("Close").click();

  await chat.type(' Compare @"Hockey" and @"Ledger".');
  panel = await chat.openPanel();
  await expect(panel.documents).toHaveText([/Best passages/, /Best passages/]);
  await expect(panel.dialog.getByRole("status")).toHaveText([/^2 documents are cut to the best passages/]);
});

test("mentions work through an input method, leave the site's menu alone, and tell the page nothing", async ({
  chromium,
  host,
  openChat,
}) => {
  await saveDocuments(host);
  const chat = await openChat("Claude");
  await chat.type("Ask ");
  await chat.page.keyboard.press("ControlOrMeta+b");
  await chat.page.keyboard.type("now");
  await chat.page.keyboard.press("ControlOrMeta+b");
  await chat.page.keyboard.type(" @ca");
  const frame = await chat.frame("mentions");
  const element = await frame.frameElement();
  await element.waitForElementState("visible");
  await expect(frame.getByRole("listbox")).toHaveCount(0);
  const withoutMatches = await element.boundingBox();

  await chat.page.keyboard.type("n");
  await element.waitForElementState("hidden");
  await chat.page.keyboard.press("ArrowDown");
  await expect(chat.editor).toBeFocused();
  await chat.page.keyboard.type(" or @o");
  await expect(frame.getByRole("option")).toHaveCount(2);
  expect(await element.boundingBox()).toEqual(withoutMatches);
  await photograph(chat.page, "mentions-offered");
  await chat.page.keyboard.press("Escape");
  await element.waitForElementState("hidden");

  await chat.page.keyboard.insertText(" 秋は");
  await chat.mention("京", "京都の紅葉");
  const ime = await chromium.context.newCDPSession(chat.page);
  await ime.send("Input.imeSetComposition", { text: "と", selectionStart: 1, selectionEnd: 1 });
  await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await ime.send("Input.insertText", { text: "都" });
  await expect(frame.getByRole("combobox")).toHaveValue("京都");
  await expect(chat.editor).toHaveText("Ask now @can or @o 秋は@京");
  await chat.page.keyboard.press("Enter");
  await expect(chat.editor).toContainText('@"京都の紅葉"');
  await (await chat.openPanel()).accept();
  await (await chat.control("Undo")).click();
  await expect(chat.editor).toHaveText('Ask now @can or @o 秋は@"京都の紅葉"');
  await expect(await chat.control("Undo")).toHaveCount(0);
  await (await chat.openPanel()).accept();
  expect(await chat.send()).toMatch(
    new RegExp(`${KYOTO}\n.*User Query: Ask \\*\\*now\\*\\* @can or @o 秋は\\[REF:\\w+\\]`, "s"),
  );
});

test("4,000 tokens in a thousand lines arrive whole in every editor, without a layout for each line", async ({
  chromium,
  host,
  openChat,
}) => {
  const text = Array.from({ length: 1000 }, (_, line) => `${line} a<b *c* dd ee`).join("\n");
  await host.call("settings.update", { settings: { tokenLimit: 8000 } });
  await host.call("sources.index", { url: "https://logs.example/", title: "Log", text });
  const draft = 'Say if a < b\n  in @"Log" today';
  const { prompt, tokens } = await host.call("enrich-prompt", { prompt: draft });
  expect(tokens).toBeGreaterThan(4000);
  expect(prompt).toContain(text);

  for (const [index, layout] of (["new ChatGPT", "Claude", "Gemini", "Perplexity", "DeepSeek"] as const).entries()) {
    const chat = await openChat(layout);
    await chat.type("Say if a < b\n  in ");
    await chat.mention("lo", "Log");
    await chat.page.keyboard.press("Enter");
    await expect(chat.editor).toBeFocused();
    await chat.page.keyboard.insertText("today");
    const panel = await chat.openPanel();
    // Typing line by line lays the page out for each, which is what freezes it.
    const devtools = await chromium.context.newCDPSession(chat.page);
    await devtools.send("Performance.enable");
    await panel.accept();
    const { metrics } = await devtools.send("Performance.getMetrics");
    expect(metrics.find(({ name }) => name === "LayoutCount")?.value, layout).toBeLessThan(50);
    expect(await chat.send(), layout).toBe(prompt);
    await expect.poll(async () => (await host.call("receipts.list", {})).receipts).toHaveLength(index + 1);
    await chat.page.close();
  }
});
