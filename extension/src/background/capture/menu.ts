import { addSelectionToChat, saveSelection, saveTab } from "./save";

type Click = chrome.contextMenus.OnClickData;

const items = {
  "save-page": { title: "Save to Backstory", context: "page", run: saveTab },
  "save-selection": { title: "Save selection", context: "selection", run: saveSelection },
  "add-to-chat": { title: "Add to chat", context: "selection", run: addSelectionToChat },
} as const;

export async function createMenu(): Promise<void> {
  await chrome.contextMenus.removeAll();
  for (const [id, { title, context }] of Object.entries(items)) {
    chrome.contextMenus.create({ id, title, contexts: [context] });
  }
}

export async function onMenuClick(click: Click, clicked?: chrome.tabs.Tab): Promise<void> {
  // A click in the PDF viewer can come from the viewer's own contents, which are no tab.
  const [tab] =
    (clicked?.id ?? -1) >= 0 ? [clicked] : await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  if (tab && click.menuItemId in items) await items[click.menuItemId as keyof typeof items].run(tab, click);
}
