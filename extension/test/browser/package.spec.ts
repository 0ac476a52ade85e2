import { stat } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "../fixtures";
import { EXTENSION_ORIGIN } from "../fixtures/browser";
import { dist } from "../fixtures/paths";

test("the extension has its fixed id, its shortcut and only the permissions that it documents", async ({
  chromium,
}) => {
  const loaded = await (await chromium.worker()).evaluate(async () => ({
    origin: location.origin,
    permissions: (await chrome.permissions.getAll()).permissions?.sort(),
    shortcut: (await chrome.commands.getAll()).find(({ name }) => name === "toggle-panel")?.shortcut,
  }));
  expect(loaded).toEqual({
    origin: EXTENSION_ORIGIN,
    permissions: ["activeTab", "contextMenus", "favicon", "nativeMessaging", "scripting", "storage"],
    shortcut: expect.stringMatching(/G$/),
  });
});

test("the content script is small", async () => {
  expect((await stat(join(dist, "content.js"))).size).toBeLessThan(50_000);
});
