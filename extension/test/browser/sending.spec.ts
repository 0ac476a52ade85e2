import { expect, look, test } from "../fixtures";
import { askWorker, CLAUSE, saveDocuments } from "../fixtures/documents";
import { photograph } from "../fixtures/look";
import { BREAKFAST, GEMS_HEADING, relevant } from "../fixtures/person";

test("automatic mode holds only a real send, and never loses or doubles a message", async ({
  chromium,
  host,
  openChat,
}) => {
  await host.seed([relevant.dairy]);
  await host.call("settings.update", { settings: { sites: { "chat.deepseek.com": { mode: "automatic" } } } });
  const chat = await openChat("DeepSeek");
  const { keyboard } = chat.page;
  const write = async () => {
    await chat.type(BREAKFAST);
    await expect(await chat.control("adds 1 gem when you send")).toBeVisible();
  };

  await write();
  await chat.editor.dispatchEvent("keydown", { key: "Enter" });
  await expect.poll(() => chat.received, "a send that the page makes up gets nothing").toEqual([BREAKFAST]);

  await write();
  const ime = await chromium.context.newCDPSession(chat.page);
  await ime.send("Input.imeSetComposition", { text: "あさ", selectionStart: 2, selectionEnd: 2 });
  await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await ime.send("Input.insertText", { text: "朝" });
  await keyboard.type(" @can");
  await expect(chat.page.getByRole("listbox", { name: "Apps" })).toBeVisible();
  await keyboard.press("Enter");
  await expect(chat.editor).toHaveValue(`${BREAKFAST}朝 @can`);
  await keyboard.press("Enter");
  await keyboard.press("Enter");
  await expect.poll(() => chat.received).toHaveLength(2);
  expect(chat.received[1]?.split(GEMS_HEADING)).toEqual([`${BREAKFAST}朝 @can\n\n`, expect.stringContaining("dairy")]);

  await write();
  const panel = await chat.openPanel();
  await panel.button("Remove").click();
  await panel.button("Close").click();
  await expect(chat.editor).toBeFocused();
  expect(await chat.send("Enter"), "a removed gem stays out").toBe(BREAKFAST);

  await write();
  await host.signalRelay("SIGSTOP");
  await keyboard.press("Enter");
  await keyboard.type("Next");
  await expect(chat.editor).toHaveValue("Next");
  await chat.page.getByRole("button", { name: "Send" }).dblclick();
  await expect.poll(() => chat.received.slice(3)).toEqual([BREAKFAST, "Next"]);
  expect(await chat.notices()).toContain("went as you typed it");
  await photograph(chat.page, "automatic-slow");

  await host.unregister();
  await host.killRelay();
  await chat.type(BREAKFAST);
  expect(await chat.send("Enter")).toBe(BREAKFAST);

  await chat.editor.evaluate((editor) => {
    editor.addEventListener("keydown", (event) => event.isTrusted || event.stopImmediatePropagation(), true);
  });
  await chat.type("Hello");
  await keyboard.press("Enter");
  await expect.poll(() => chat.notices()).toContain("Send it again");
  expect(await chat.send("Enter"), "a site that ignores the replay takes the next press").toBe("Hello");
  expect(chat.received).toHaveLength(7);
});

test("a temporary chat leaves no receipt and proposes nothing; another offers to keep a gem", async ({
  chromium,
  host,
  openChat,
}) => {
  const { selection } = await saveDocuments(host);
  await host.seed([relevant.oatmeal]);
  await host.call("settings.update", { settings: { proposeGems: true } });
  for (const [layout, url] of [
    ["old ChatGPT", "https://chatgpt.com/?temporary-chat=true"],
    ["Claude", "https://claude.ai/new?incognito"],
    ["Gemini", undefined],
  ] as const) {
    const chat = await openChat(layout, { temporary: true, ...(url && { url }) });
    await expect(await chat.control()).toBeVisible();
    await askWorker(chromium, "chat.add", { piece: selection });
    await chat.type(`I just moved to Leeds. ${BREAKFAST}`);
    await (await chat.openPanel()).accept();
    expect(await chat.send()).toContain(CLAUSE);
    // The attachment goes once the message has been reported.
    await expect(chat.editor).toHaveText("");
    await chat.type("Thanks!");
    await expect(await chat.control("no gems fit")).toBeVisible();
    expect(await chat.receipts()).toEqual([]);
    await chat.page.close();
  }
  expect(await host.call("receipts.list", {})).toEqual({ receipts: [] });
  expect(await host.call("inbox.list", {})).toEqual({ proposals: [] });

  const chat = await openChat("Claude");
  await expect(await chat.control()).toBeVisible();
  await chat.type("I just moved to Bristol. What is there to do?");
  await chat.send("Enter");
  const offer = await chat.frame("offer");
  await expect(offer.getByRole("listitem")).toContainText("moved to Bristol");
  await expect(chat.editor).toBeFocused();
  await look(offer, "offer");
  await offer.getByRole("button", { name: "Keep" }).click();
  await expect(offer.getByRole("heading")).toHaveText("Kept as a gem");
  await look(offer, "offer-kept");
  expect((await host.gems()).map(({ value }) => value)).toContainEqual(expect.stringContaining("Bristol"));
});
