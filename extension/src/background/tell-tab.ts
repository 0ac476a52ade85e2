import type { TabMessage } from "../protocol/tab";

/** Resolves to the content script's answer, or to undefined in a tab that has none. */
export function tellTab(tabId: number, message: TabMessage): Promise<unknown> {
  return chrome.tabs.sendMessage(tabId, message, { frameId: 0 }).catch(() => undefined);
}
