// Saving by the real keys and the real menu, with nothing but the permissions that the extension ships with.
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect } from "../fixtures";
import { article } from "../fixtures/capture";
import { noDesktop, test } from "../fixtures/desktop";
import { pdf, printed } from "../fixtures/pdf";

test.skip(noDesktop !== undefined, noDesktop);

const SAVE = "alt+shift+s";
const REFRAIN = "Keep the hive dry.";

test("the shortcut and the menu save a page, a selection and a PDF", async ({ web, desktop, host, chromium }) => {
  const worker = await chromium.worker();
  const selections = async (url: string) => {
    const { source } = await host.call("sources.lookUp", { url });
    return source ? (await host.call("sources.get", { contextId: source.contextId })).selections : [];
  };

  const url = "https://bees.test/winter";
  const body = `<p>In autumn, feed the colony.</p><p>${REFRAIN}</p><p>In winter, leave it shut.</p><p>${REFRAIN}</p>
    <p>In spring, look for the queen.</p>`;
  const page = await web.open(url, article("Wintering bees", body));

  await test.step("a page is closed to the extension until its user presses the keys", async () => {
    expect(await worker.evaluate(async () => (await chrome.tabs.query({ active: true }))[0]?.url)).toBeUndefined();
    await desktop.click(page.locator("footer"));
    await desktop.press(SAVE);
    await expect.poll(() => web.badge()).toBe("✓ Saved to Backstory");
    expect(await web.text(url)).toContain("look for the queen");
  });

  await test.step("a selection keeps its place among repeats", async () => {
    await page.getByText(REFRAIN).last().selectText();
    await desktop.press(SAVE);
    await expect.poll(() => web.badge()).toBe("✓ Selection saved to Backstory");
    const [selection] = await selections(url);
    expect(selection).toMatchObject({
      text: REFRAIN,
      prefix: expect.stringMatching(/leave it shut\.$/),
      suffix: expect.stringMatching(/^In spring/),
    });
    const text = await web.text(url);
    expect(selection?.bounds?.start).toBe(text.indexOf(REFRAIN, text.indexOf("leave it shut")));
  });

  await test.step("the menu sends a selection to the next chat, and not to the library", async () => {
    const other = await web.open("https://wasps.test/", article("Wasps", "Wasps make paper from old fences."));
    await other.getByText("old fences").selectText();
    await desktop.point(other.getByText("old fences"));
    await desktop.choose("Add to chat");
    await expect.poll(() => web.badge()).toBe("+ Selection kept for your next chat");
    await web.sources(1);
    await web.open("https://claude.ai/chat/abc", article("Claude", "Hello"));
    await expect
      .poll(async () => (await host.call("bundle.get", { site: "claude.ai", conversationId: "abc" })).attachments)
      .toMatchObject([{ title: "Wasps", type: "textSelection" }]);
  });

  /** The viewer's innermost frame, once it has drawn the document. */
  const viewer = async (tab: Page) => {
    const find = () => tab.frames().find((frame) => frame.url().startsWith("chrome-extension://"));
    await expect.poll(() => find() !== undefined).toBe(true);
    const frame = find() ?? tab.mainFrame();
    await expect(frame.locator("#pagelength")).toHaveText(/^[1-9]/);
    return frame.locator("#scroller");
  };

  await test.step("the menu saves a selection from a PDF, whose page the host finds", async () => {
    const address = "https://papers.test/hornets.pdf";
    const tab = await web.open(`${address}#page=2&zoom=100`, pdf([printed("Wasps"), printed("Hornets hunt at dusk")]));
    await desktop.point(await viewer(tab), 130, 116);
    // The viewer does not say when its text can be selected.
    await expect(async () => {
      await desktop.press("Escape");
      await desktop.doubleClick();
      await desktop.choose("Save selection");
    }).toPass();
    await expect.poll(() => selections(address)).toMatchObject([{ text: "Hornets", page: 2 }]);
  });

  await test.step("a PDF from a file is refused without leave, and the popup opens to say so", async () => {
    const path = join(host.folder, "ants.pdf");
    await writeFile(path, pdf([printed("Ants farm aphids")]));
    await page.bringToFront();
    await page.goto(`file://${path}`);
    await desktop.click(await viewer(page));
    await desktop.press(SAVE);
    await expect.poll(() => web.badge()).toMatch(/^! Not saved: .*not allowed to read files/);
    await expect
      .poll(() => worker.evaluate(() => chrome.runtime.getContexts({ contextTypes: ["POPUP"] })))
      .toHaveLength(1);
    await desktop.press("Escape");

    const popup = await web.popup(page);
    await popup.getByRole("button", { name: "Allow files" }).click();
    await expect.poll(() => web.text(page.url())).toContain("Ants farm aphids");
  });
});
