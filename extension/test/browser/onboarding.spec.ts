import { readdir, readFile, symlink } from "node:fs/promises";
import { basename, join } from "node:path";
import { expect, look, test } from "../fixtures";
import { Chat } from "../fixtures/chat";
import { button, lookWideAndNarrow, toast } from "../fixtures/library";
import { cache } from "../fixtures/paths";
import { BREAKFAST, GEMS_HEADING, relevant } from "../fixtures/person";

const { oatmeal, dairy, city } = relevant;
const MEMORIES = `Here is what I remember:\n\n\`\`\`\n- ${oatmeal}\n- ${dairy}\n- I don't eat eggs\n- ${city}\n- My laptop runs Fedora\n\`\`\`\n\nAnything else?`;

test.describe("a clean profile", () => {
  test.use({ justInstalled: true });

  test("goes through onboarding and a pasted list to an enriched, sent prompt", async ({ chromium, host }) => {
    const page = await chromium.onboarding();
    await expect(page.getByText("Connected")).toBeVisible();
    await expect(page.getByText("Ready", { exact: true })).toBeVisible();
    await look(page, "onboarding-connected");
    await button(page, "Continue").click();

    await button(page, "Copy prompt").click();
    await page.getByLabel("Paste its answer").press("ControlOrMeta+v");
    await expect(page.getByLabel("Paste its answer")).toHaveValue(/^List everything you have saved/);
    await page.getByLabel("Paste its answer").fill(MEMORIES);
    await lookWideAndNarrow(page, "onboarding-paste");
    await button(page, "Review facts").click();
    await page.getByLabel("I don't eat eggs").uncheck();
    expect(await host.gems()).toEqual([]);
    await look(page, "onboarding-review");
    await button(page, "Keep 4 gems").click();
    await expect(page.getByText("4 gems so far")).toBeVisible();
    await look(page, "onboarding-imported");
    await button(page, "Continue").click();

    await expect(page.getByRole("heading", { name: "What you accept goes to the chat provider" })).toBeVisible();
    await expect(page.getByRole("switch", { name: "Save pages automatically" })).not.toBeChecked();
    await page.getByRole("switch", { name: "Propose gems" }).click();
    await expect(page.getByRole("switch", { name: "Propose gems" })).toBeChecked();
    await lookWideAndNarrow(page, "onboarding-privacy");
    await button(page, "Continue").click();

    const preview = page.getByRole("region", { name: "What the chat would get" });
    await expect(preview).toContainText(GEMS_HEADING);
    await page.getByLabel("Your prompt").fill(BREAKFAST);
    await expect(preview).toContainText(BREAKFAST);
    await expect(preview).toContainText(oatmeal);
    await lookWideAndNarrow(page, "onboarding-try");

    const chat = await Chat.openedBy(chromium, "Claude", () => button(page, "Claude").click());
    await expect(chat.editor).toHaveText(BREAKFAST);
    await (await chat.openPanel()).accept();
    const sent = await chat.send();
    for (const part of [BREAKFAST, oatmeal, dairy]) expect(sent).toContain(part);
    expect(sent).not.toMatch(/eggs|Fedora/);
    expect((await host.call("settings.get", {})).settings).toMatchObject({
      proposeGems: true,
      capture: { automatic: false },
    });
  });
});

test("an update does not open onboarding", async ({ chromium }) => {
  const tabs = await (await chromium.worker()).evaluate(async () => {
    const before = (await chrome.tabs.query({})).length;
    const installed = chrome.runtime.onInstalled as unknown as { dispatch(details: object): void };
    for (const reason of ["update", "chrome_update"]) installed.dispatch({ reason });
    return (await chrome.tabs.query({})).length - before;
  });
  expect(tabs).toBe(0);
});

test.describe("with no host and no model", () => {
  test.use({ withoutModel: true });

  test("onboarding says what to run, goes on by itself, and shows the download", async ({
    chromium,
    host,
    modelServer,
  }) => {
    const runtimes = (await readdir(cache)).filter((name) => name.startsWith("onnxruntime"));
    for (const name of runtimes) await symlink(join(cache, name), join(host.env.BACKSTORY_CACHE ?? "", name));
    await host.unregister();
    const page = await chromium.openPage("onboarding.html");
    await expect(page.getByRole("list", { name: "What to run" }).locator("code")).toHaveText([
      "./install.sh",
      `backstory install --extension-id ${new URL(page.url()).host}`,
      "backstory doctor",
    ]);
    await expect(button(page, "Continue")).toHaveCount(0);
    await lookWideAndNarrow(page, "onboarding-no-host");

    await host.register();
    await expect(page.getByText("Not downloaded")).toBeVisible();
    await button(page, "Continue").click();
    await page.getByRole("tab", { name: "Questions" }).click();
    await page.getByLabel("I don’t eat…").fill("dairy");
    await page.getByLabel("I live in…").fill("I moved to Bristol");
    await look(page, "onboarding-questions");
    await button(page, "Save answers").click();
    await expect(toast(page)).toContainText("Added 2 gems");
    expect((await host.gems()).map(({ value }) => value).sort()).toEqual(["I don’t eat dairy", "I moved to Bristol"]);

    await page.evaluate(() => location.assign("#try"));
    await expect(page.getByText("matched by keywords only")).toBeVisible();
    await expect(page.getByRole("list", { name: "Gems that fit" })).toContainText(/dairy|Bristol/);

    let finish = () => {};
    modelServer.answer = async (request, response) => {
      const file = await readFile(join(cache, "models/Xenova--all-MiniLM-L6-v2", basename(request.url ?? "")));
      if (!request.url?.endsWith(".onnx")) return response.end(file);
      response.write(file.subarray(0, 9e6));
      finish = () => response.end(file.subarray(9e6));
    };
    await page.evaluate(() => location.assign("#connect"));
    await button(page, "Download").click();
    await expect(page.getByText("10 MB of 24 MB")).toBeVisible();
    await look(page, "onboarding-downloading");
    finish();
    await expect(page.getByText("Ready", { exact: true })).toBeVisible();
  });
});
