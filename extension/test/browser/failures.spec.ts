import { expect, look, test } from "../fixtures";
import { EXTENSION_ID } from "../fixtures/browser";
import { photograph } from "../fixtures/look";
import { BREAKFAST, relevant } from "../fixtures/person";

test("with no host, the cause and the fix are shown, sending works, and installing mends it", async ({
  chromium,
  host,
  openChat,
}) => {
  await host.seed([relevant.oatmeal]);
  await host.unregister();
  const library = await chromium.openPage("library.html");
  await expect(library.getByRole("alert")).toContainText("backstory install");
  await look(library, "library-no-host");

  const chat = await openChat("Claude");
  await chat.type(BREAKFAST);
  await expect(await chat.control()).toHaveAccessibleName("Backstory needs attention");
  expect(await chat.send("Enter")).toBe(BREAKFAST);

  await chat.type(BREAKFAST);
  const panel = await chat.openPanel();
  await expect(panel.dialog.getByRole("alert")).toContainText("not set up for this browser");
  await expect(panel.dialog.getByRole("alert")).toContainText("backstory install");
  await look(panel.frame, "panel-no-host");

  await host.register();
  await panel.button("Try again").click();
  await panel.accept();
  expect(await chat.send()).toContain(relevant.oatmeal);
});

test("while the host is slow, the panel waits, nothing stale is accepted, and sending works", async ({
  host,
  openChat,
}) => {
  await host.seed([relevant.oatmeal, relevant.dairy]);
  const chat = await openChat("Claude");
  await chat.type(BREAKFAST);
  const panel = await chat.openPanel();
  await host.signalRelay("SIGSTOP");
  await panel.chip(relevant.oatmeal).getByRole("button", { name: "Remove" }).click();
  await expect(panel.button("Add 1 gem")).toBeDisabled();
  await chat.page.keyboard.press("Enter");
  await panel.button("Close").click();
  await expect(panel.dialog).toHaveCount(0);

  await (await chat.control()).click();
  await expect(panel.dialog.getByRole("status", { name: "Finding gems" })).toBeVisible();
  await photograph(chat.page, "panel-loading");
  expect(await chat.send()).toBe(BREAKFAST);
});

test("a host that is registered for another extension is told apart from a missing one", async ({ chromium, host }) => {
  await host.register(`chrome-extension://${"a".repeat(32)}`);
  const library = await chromium.openPage("library.html#settings");
  await expect(library.getByRole("alert")).toContainText("not allowed to start");
  await expect(library.getByRole("alert")).toContainText(`backstory install --extension-id ${EXTENSION_ID}`);
});

test.describe("in a tab that is already open", () => {
  test.use({ ownBrowser: true });

  test("the first try works after the relay, the daemon or the worker has gone", async ({
    chromium,
    host,
    openChat,
  }) => {
    await host.seed([relevant.oatmeal]);
    const chat = await openChat("Claude");
    const devtools = await chromium.context.newCDPSession(chat.page);
    await devtools.send("ServiceWorker.enable");
    await chat.type(BREAKFAST);
    await expect(await chat.control(/1 gem fits/)).toBeVisible();

    const stopWorker = () => devtools.send("ServiceWorker.stopAllWorkers");
    for (const stop of [() => host.killRelay(), () => host.run("stop"), stopWorker]) {
      await stop();
      const panel = await chat.openPanel();
      await expect(panel.chip(relevant.oatmeal)).toBeVisible();
      await panel.button("Close").click();
      await expect(panel.dialog).toHaveCount(0);
    }
  });

  test("a reloaded extension says so, and neither touches the draft nor holds it back", async ({
    chromium,
    host,
    openChat,
  }) => {
    await host.seed([relevant.oatmeal]);
    const chat = await openChat("Claude");
    await host.call("settings.update", { settings: { sites: { "claude.ai": { mode: "automatic" } } } });
    await chat.page.reload();
    await chat.type(BREAKFAST);
    await expect(await chat.control(/when you send/)).toBeVisible();
    await chat.openPanel();
    await (await chromium.worker()).evaluate(() => void setTimeout(() => chrome.runtime.reload()));
    await expect.poll(() => chat.notices()).toContain("reload this page");
    await photograph(chat.page, "extension-reloaded");
    expect(await chat.send()).toBe(BREAKFAST);
  });
});

test.describe("without the model", () => {
  test.use({ withoutModel: true });

  test("gems are still found by keyword, and the panel says why", async ({ host, openChat }) => {
    await host.seed([relevant.oatmeal, "I play the cello"]);
    const chat = await openChat("Gemini");
    await chat.type("Give me an oatmeal breakfast recipe");
    const panel = await chat.openPanel();
    await expect(panel.dialog).toContainText("matched by keywords only");
    await look(panel.frame, "panel-no-model");
    await panel.accept();
    expect(await chat.send()).toContain(relevant.oatmeal);
  });
});
