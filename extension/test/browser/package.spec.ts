import { expect, test } from "../fixtures";
import { EXTENSION_ORIGIN } from "../fixtures/browser";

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
