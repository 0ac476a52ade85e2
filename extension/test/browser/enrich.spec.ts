import { expect, look, test } from "../fixtures";
import { LanguageModel } from "../fixtures/language-model";
import { BREAKFAST, GEMS_HEADING, person, relevant, unrelated } from "../fixtures/person";

test("each main site is sent the gems that fit a breakfast, and no others", async ({ host, openChat }) => {
  await host.seed(person);
  for (const layout of ["new ChatGPT", "Claude", "Gemini"] as const) {
    const chat = await openChat(layout);
    await chat.type(BREAKFAST);
    const { prompt, gems } = await host.call("enrich-prompt", { prompt: BREAKFAST });
    await expect(await chat.control()).toHaveText(String(gems.length));

    const panel = await chat.openPanel();
    await expect(panel.chips).toHaveCount(gems.length);
    for (const gem of gems) await expect(panel.chip(gem.value)).toContainText(gem.reason);
    await panel.accept();

    const sent = await chat.send();
    expect(sent).toBe(prompt);
    for (const gem of [relevant.oatmeal, relevant.workout, relevant.dairy, relevant.gluten])
      expect(sent).toContain(gem);
    expect(unrelated.filter((gem) => sent.includes(gem))).toEqual([]);
  }
});

test("a coffee place, by keyboard alone", async ({ host, openChat }) => {
  await host.seed(person);
  const chat = await openChat("Claude");
  await chat.type("Recommend a coffee place");
  const panel = await chat.openPanel("shortcut");
  await expect(panel.dialog).toBeFocused();
  await chat.page.keyboard.press("Enter");
  await expect(await chat.control("Undo")).toBeVisible();
  expect(chat.received).toEqual([]);

  const sent = await chat.send("Enter");
  for (const gem of [relevant.city, relevant.quiet, relevant.coffeeBudget, relevant.oatMilk])
    expect(sent).toContain(gem);
  expect(unrelated.filter((gem) => sent.includes(gem))).toEqual([]);
});

test("a follow-up is read with the earlier messages, in the composer that replaced a hidden one", async ({
  host,
  openChat,
}) => {
  await host.seed(person);
  const chat = await openChat("new ChatGPT");
  await chat.type(BREAKFAST);
  expect(await chat.send("Enter")).toBe(BREAKFAST);
  await expect(chat.page.locator("form[hidden]")).toHaveCount(1);

  await chat.type("Any other ideas?");
  await (await chat.openPanel()).accept();
  const sent = await chat.send();
  expect(sent).toBe((await host.call("enrich-prompt", { prompt: "Any other ideas?", history: [BREAKFAST] })).prompt);
  expect(sent).toContain(relevant.dairy);
});

test("removing one of two chips sends the other whole", async ({ host, openChat }) => {
  await host.seed(["I live in Porto, Portugal", "I cook for two"]);
  const chat = await openChat("old ChatGPT");
  await chat.type("Find me a flat to rent with a kitchen to cook in");
  const panel = await chat.openPanel();
  await expect(panel.chips).toHaveCount(2);
  await panel.chip("I cook for two").getByRole("button", { name: "Remove" }).click();
  await expect(panel.chips).toHaveCount(1);
  await panel.accept();

  const sent = await chat.send();
  expect(sent).toMatch(/\n@\w+ I live in Porto, Portugal$/);
  expect(sent).not.toContain("for two");
});

test("accepting twice gives one block, and a removal lasts for one message", async ({ host, openChat }) => {
  await host.seed(person);
  const chat = await openChat("Gemini");
  await chat.type(BREAKFAST);
  await (await chat.openPanel()).accept();
  const panel = await chat.openPanel();
  await panel.chip(relevant.oatmeal).getByRole("button", { name: "Remove" }).press("Backspace");
  await panel.accept();
  await (await chat.openPanel()).accept();

  const sent = await chat.send();
  expect(sent.split(GEMS_HEADING)).toHaveLength(2);
  expect(sent).not.toContain(relevant.oatmeal);

  await expect(await chat.control()).toHaveAccessibleName("Backstory");
  await chat.type(BREAKFAST);
  await expect((await chat.openPanel()).chip(relevant.oatmeal)).toBeVisible();
});

test("a gem can be kept out of one kind of request, and let back in", async ({ host, openChat }) => {
  await host.seed(person);
  const { intent } = (await host.call("enrich-prompt", { prompt: BREAKFAST })).trace;
  const mutedKinds = async () => (await host.gems()).find(({ value }) => value === relevant.oatmeal)?.mutedFor ?? [];
  const chat = await openChat("Claude");
  await chat.type(BREAKFAST);
  const panel = await chat.openPanel();
  await look(panel.frame, "panel-chips");

  const mute = panel.chip(relevant.oatmeal).getByRole("button", { name: `Not for ${intent.kindLabel}` });
  await mute.click();
  await expect(panel.dialog).toContainText("from now on");
  expect(await mutedKinds()).toEqual([intent.kind]);
  await panel.settled();
  await look(panel.frame, "panel-muted");
  await panel.button("Undo").click();
  await expect(mute).toBeVisible();
  expect(await mutedKinds()).toEqual([]);

  await mute.click();
  await expect.poll(mutedKinds).toEqual([intent.kind]);
  await chat.page.reload();
  await chat.type(BREAKFAST);
  await (await chat.openPanel()).accept();
  expect(await chat.send()).not.toContain(relevant.oatmeal);
});

test("the preview is the text that is sent", async ({ host, openChat }) => {
  await host.seed(person);
  const chat = await openChat("new ChatGPT");
  await chat.type(BREAKFAST);
  await expect(await chat.control(/gems fit/)).toBeVisible();
  await look(await chat.frame("control"), "control-count");
  const panel = await chat.openPanel();
  await panel.button("Preview").click();
  const preview = await panel.dialog.getByRole("region", { name: "Exact text" }).textContent();
  await look(panel.frame, "panel-preview");
  await panel.accept();
  await look(await chat.frame("control"), "control-added");
  expect(await chat.send()).toBe(preview);
});

test("an empty library, an empty draft and a prompt that needs nothing each say so", async ({ host, openChat }) => {
  const chat = await openChat("Claude");
  let panel = await chat.openPanel();
  await expect(panel.dialog).toContainText("No gems yet");
  await look(panel.frame, "panel-no-gems");
  const opened = chat.page.context().waitForEvent("page");
  await panel.button("Add your first gem").click();
  await expect((await opened).getByLabel("New gem")).toBeVisible();
  await (await opened).close();
  await panel.dialog.focus();
  await chat.page.keyboard.press("Escape");
  await expect(chat.editor).toBeFocused();

  await host.seed(person);
  panel = await chat.openPanel();
  await expect(panel.dialog).toContainText("Start with your prompt");
  await look(panel.frame, "panel-no-draft");
  await chat.page.mouse.click(300, 100);
  await expect(panel.dialog).toHaveCount(0);

  await chat.type("What is the boiling point of nitrogen?");
  await expect(await chat.control()).toHaveAccessibleName("Backstory: no gems fit");
  panel = await chat.openPanel();
  await expect(panel.dialog).toContainText("Nothing to add");
  await look(panel.frame, "panel-nothing-fits");
  await chat.page.keyboard.press("Escape");
  expect(await chat.send()).toBe("What is the boiling point of nitrogen?");
});

test("a language model is asked when the panel opens, never for a keystroke, and its failure is shown", async ({
  host,
  openChat,
}) => {
  const model = await LanguageModel.start();
  await host.seed([relevant.oatmeal, relevant.dairy]);
  const llm = { provider: "openai", model: "local", baseUrl: model.url, planner: true, summaries: false } as const;
  await host.call("settings.update", { settings: { llm } });
  const chat = await openChat("Claude");
  await chat.type(BREAKFAST);
  await expect(await chat.control(/gems fit/)).toBeVisible();
  expect(model.waiting).toEqual([]);

  const opening = chat.openPanel();
  (await model.next()).refuse(400, "No such thing");
  const panel = await opening;
  await expect(panel.dialog).toContainText("The local planner was used");
  await panel.accept();
  expect(await chat.send()).toContain(relevant.oatmeal);
  model.close();
});
