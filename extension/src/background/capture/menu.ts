import { addSelectionToChat, saveSelection, saveTab } from "./save";

type Click = chrome.contextMenus.OnClickData;

interface Item extends Pick<chrome.contextMenus.CreateProperties, "contexts"> {
  title: string;
  run(tab: chrome.tabs.Tab, click: Click): Promise<void>;
}

const items: Record<string, Item> = {
  // To the browser, a PDF in its viewer is a frame and not a page.
  "save-page": { title: "Save to Backstory", contexts: ["page", "frame"], run: saveTab },
  "save-selection": { title: "Save selection", contexts: ["selection"], run: saveSelection },
  "add-to-chat": { title: "Add to chat", contexts: ["selection"], run: addSelectionToChat },
};

export async function createMenu(): Promise<void> {
  await chrome.contextMenus.removeAll();
  for (const [id, { title, contexts }] of Object.entries(items)) {
    chrome.contextMenus.create({ id, title, contexts });
  }
}

export async function onMenuClick(click: Click, clicked?: chrome.tabs.Tab): Promise<void> {
  // A click in the PDF viewer can come from the viewer's own contents, which are no tab.
  const [tab] =
    (clicked?.id ?? -1) >= 0 ? [clicked] : await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  if (tab) await items[click.menuItemId]?.run(tab, click);
}
