import { TOGGLE_PANEL } from "../protocol/tab";
import { tellTab } from "./tell-tab";

/** Answers the shortcut. On a page without our script, the press is what grants the access to add it. */
export async function togglePanel(tabId: number): Promise<void> {
  if (await tellTab(tabId, { type: TOGGLE_PANEL })) return;
  // The browser's own pages and its store allow no script, and have no prompt to add to.
  await chrome.scripting.executeScript({ target: { tabId }, files: ["content.js"] }).catch(() => undefined);
  await tellTab(tabId, { type: TOGGLE_PANEL });
}
