import { test as base, expect, look } from "../fixtures";
import { LanguageModel } from "../fixtures/language-model";
import { QUESTION, reading, saveReading } from "../fixtures/reading";
import { Spotlight } from "../fixtures/spotlight";

const test = base.extend<{ model: LanguageModel }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  model: async ({}, use) => {
    const model = await LanguageModel.start();
    await use(model);
    model.close();
  },
});

const UNTRUSTED = `

![chart](https://tracker.example/a.png) [More](https://tracker.example/b) <img src="https://tracker.example/c.png">

| Mode | Level |
|---|---|
| Night | \`levels[7]\` |`;

test("an answer streams, cites its sources, flags a bad citation, and fails down to the extracts", async ({
  chromium,
  host,
  model,
}) => {
  await saveReading(host);
  const llm = { provider: "openai", model: "small", baseUrl: model.url, answers: true } as const;
  await host.call("settings.update", { settings: { llm } });
  const spotlight = await Spotlight.inWindow(chromium);
  const { page } = spotlight;
  const answer = page.getByRole("article", { name: "Answer" });
  const extracts = page.getByRole("list", { name: "Extracts" });

  await spotlight.research(QUESTION);
  const streamed = await model.next();
  streamed.write("About **42 dB** at one metre [1].");
  await expect(answer.locator("strong")).toHaveText("42 dB");
  await expect(answer).toHaveAttribute("aria-busy", "true");
  await look(page, "streaming");
  streamed.end(`\n\n- The limit is 37 dB [1-2].\n- Nobody minds [5].${UNTRUSTED}`);
  await expect(spotlight.status).toHaveText("Answered from 2 sources");
  await expect(page.getByText("The answer cites [5], but there is no such source")).toBeVisible();
  await expect(answer.getByRole("img", { name: /no such source/ })).toHaveText(["5"]);
  await expect(answer.getByRole("button")).toHaveText(["1", "1", "2"]);
  await expect(answer.getByRole("cell")).toHaveText(["Night", "levels[7]"]);
  await expect(answer).toContainText('chart More <img src="https://tracker.example/c.png">');
  await expect(answer.locator("[src], [href]")).toHaveCount(0);
  await expect(extracts).toHaveCount(0);
  await look(page, "answer");
  await answer.getByRole("button", { name: /^Source 2/ }).click();
  await expect(page.getByRole("article", { name: /^Source 2/ })).toBeFocused();

  await spotlight.research(QUESTION);
  const stopped = await model.next();
  stopped.write("It is about");
  await expect(answer).toHaveText("It is about");
  await page.keyboard.press("Escape");
  await expect.poll(() => stopped.closed).toBe(true);
  await expect(spotlight.status).toHaveText("Stopped");
  await expect(extracts).toBeVisible();

  await spotlight.button("Try again").click();
  (await model.next()).refuse(429, "Slow down");
  await expect(page.getByRole("alert")).toContainText(/limit/);
  await expect(extracts).toContainText("forty-two decibels");
  await look(page, "model-failed");

  await spotlight.button("Try again").click();
  const cut = await model.next();
  cut.write(`${">".repeat(12_000)} Half a`);
  cut.cut();
  await expect(page.getByRole("alert")).toContainText(/broke off|cut/);
  await expect(answer).toContainText("Half a");
  await expect(extracts).toHaveCount(1);

  await spotlight.research("Who won the chess olympiad?");
  await expect(page.getByRole("heading", { name: "Nothing in your saved sources covers this question" })).toBeVisible();
  expect(model.waiting).toEqual([]);
  await look(page, "nothing-found");
});

test("Settings connects a model, says what goes where, and keeps no key", async ({ chromium, host, model }) => {
  const KEY = "sk-test-4471";
  const saved = async () => (await host.call("settings.get", {})).settings.llm;
  const page = await chromium.openPage("library.html#settings/language-model");
  const section = page.getByRole("region", { name: "Language model" });
  const button = (name: string) => section.getByRole("button", { name, exact: true });

  await expect(section.getByRole("heading", { name: "Language model" })).toBeFocused();
  await expect(section.getByLabel("Provider")).toBeInViewport();
  await section.getByLabel("Provider").selectOption("openai");
  await section.getByLabel("Model name").fill("small");
  await section.getByLabel("Address").fill("ftp://nowhere");
  await section.getByLabel("Key").fill(KEY);
  await button("Save model").click();
  await expect(page.getByRole("status", { name: "Last change" })).toContainText("http");
  expect((await host.call("llm.status", {})).status.keyIsSet).toBe(false);
  await section.getByLabel("Address").fill(model.url);
  await button("Save model").click();
  await expect(button("Remove key")).toBeVisible();
  await expect(section.getByLabel("Key")).toHaveValue("");
  await expect(section.getByText(`to ${new URL(model.url).host}, on this computer`)).toHaveCount(3);

  await button("Test").click();
  const refused = await model.next();
  expect(refused.authorization).toBe(`Bearer ${KEY}`);
  refused.refuse(401, `Incorrect key ${KEY}`);
  await expect(section.getByRole("alert")).toContainText("key");
  const kept = await page.evaluate(async () => [
    document.documentElement.outerHTML,
    { ...localStorage, ...sessionStorage },
    await chrome.storage.local.get(),
    await chrome.storage.session.get(),
  ]);
  expect(JSON.stringify(kept)).not.toContain(KEY);

  for (const control of await section.getByRole("switch").all()) {
    await control.click();
    await expect(control).toBeChecked();
  }
  expect(await saved()).toMatchObject({ model: "small", answers: true, planner: true, summaries: true });

  await host.call("sources.index", { url: reading.bread.url, html: reading.bread.html });
  (await model.next()).refuse(404, "model not found");
  await expect.poll(async () => (await host.call("llm.status", {})).status.lastFailure?.cause).toBe("noSuchModel");
  await page.reload();
  const lastFailure = section.getByText("The last summary failed");
  await lastFailure.scrollIntoViewIfNeeded();
  await look(page, "settings-model");
  await button("Test").click();
  (await model.next()).end('{"ok": true}');
  await expect(section.getByText(/^small answered in/)).toBeVisible();
  await expect(lastFailure).toHaveCount(0);

  await button("Remove key").click();
  await expect(button("Remove key")).toHaveCount(0);
  await section.getByLabel("Provider").selectOption("gemini");
  await expect(section.getByText("to generativelanguage.googleapis.com")).toHaveCount(3);
  await expect(section).toContainText("people may read them");
  await expect(button("Test")).toBeDisabled();
  expect(await saved()).toMatchObject({ baseUrl: "", answers: false, planner: false, summaries: false });
  await section.getByLabel("Provider").scrollIntoViewIfNeeded();
  await look(page, "settings-gemini");
});
