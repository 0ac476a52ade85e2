import type { SpotlightMessage } from "../protocol/spotlight";
import type { TabMessage } from "../protocol/tab";

/** Resolves to the answer of our script in a tab, or to undefined if it has none. */
export function tellTab(tabId: number, message: TabMessage | SpotlightMessage): Promise<unknown> {
  return chrome.tabs.sendMessage(tabId, message, { frameId: 0 }).catch(() => undefined);
}
