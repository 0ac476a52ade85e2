// Opens the spotlight: over the page where the browser allows that, and otherwise in a window.

import { TOGGLE_SPOTLIGHT } from "../protocol/spotlight";
import { tellTab } from "./tell-tab";

const WINDOW = { width: 780, height: 580 };

/** Asks a tab's overlay whether it made the frame that holds `pass`. */
export async function vouchForSpotlight(tabId: number, pass: string): Promise<boolean> {
  return (await tellTab(tabId, { type: "vouch-spotlight", pass })) === true;
}

/** Answers the shortcut or the popup's button, either of which grants access to `tab`. */
export async function toggleSpotlight(tab: chrome.tabs.Tab | undefined, { byKeys = false } = {}): Promise<void> {
  const url = chrome.runtime.getURL("spotlight.html");
  const [open] = await chrome.runtime.getContexts({ documentUrls: [url] });
  if (open && open.tabId === tab?.id) return chrome.tabs.remove(open.tabId);
  if (tab?.id !== undefined && (await toggleOverlay(tab.id, byKeys))) return;
  if (open) await chrome.windows.update(open.windowId, { focused: true });
  else await openWindow(url);
}

async function toggleOverlay(tabId: number, byKeys: boolean): Promise<boolean> {
  const toggle = () => tellTab(tabId, { type: TOGGLE_SPOTLIGHT, byKeys });
  const inject = () =>
    chrome.scripting.executeScript({ target: { tabId }, files: ["overlay.js"], injectImmediately: true });
  // Injecting fails on the browser's own pages, in its store, and where a policy forbids it.
  return ((await toggle()) ?? (await inject().then(toggle, () => false))) === true;
}

async function openWindow(url: string): Promise<void> {
  const behind = await chrome.windows.getLastFocused().catch(() => undefined);
  const { left = 0, top = 0, width = 0, height = 0 } = behind ?? {};
  const centred = {
    left: left + Math.max(0, Math.round((width - WINDOW.width) / 2)),
    top: top + Math.max(0, Math.round((height - WINDOW.height) / 3)),
  };
  const create = (place: object) => chrome.windows.create({ url, type: "popup", ...WINDOW, ...place });
  // The browser refuses a place that is mostly off the screen.
  await create(centred).catch(() => create({}));
}
