// The tab or PDF that the user looked at last. Nothing is read until a chat asks.
import { ALL_SITES } from "../protocol/capture";
import { siteAt } from "../protocol/sites";
import { EXTRACT_TIMEOUT_MS } from "../protocol/upload";
import { readPage } from "./capture/read";
import { clear } from "./capture/rules";
import { host } from "./host";

/** After this, even an unchanged page is offered again, in case the host has dropped it from its cache. */
const TRUST_MS = 5 * 60_000;

/** When each window was last in front. Switching windows does not touch a tab's `lastAccessed`. */
const focused = new Map<number, number>();
chrome.windows.onFocusChanged.addListener((windowId) => focused.set(windowId, Date.now()));

let last: { version: string; at: number; contextId: Promise<string | undefined> } | undefined;

async function lastViewed(): Promise<chrome.tabs.Tab | undefined> {
  const viewed = (tab: chrome.tabs.Tab) =>
    Math.max(tab.lastAccessed ?? 0, (tab.active && focused.get(tab.windowId)) || 0);
  const tabs = await chrome.tabs.query({ url: ALL_SITES.origins });
  return tabs.filter(({ url }) => url && !siteAt(new URL(url).hostname)).sort((a, b) => viewed(b) - viewed(a))[0];
}

async function open(): Promise<string | undefined> {
  if (!(await chrome.permissions.contains(ALL_SITES))) return undefined;
  if (!(await host.call("settings.get", {})).settings.activeDocument) return undefined;
  const tab = await lastViewed();
  // An earlier tab never stands in for one that is private.
  const cleared = tab && !tab.discarded ? await clear(tab, ["off", "paused"]) : undefined;
  if (!cleared) return undefined;

  const { page, facts, address, source } = cleared;
  const version = JSON.stringify([page.documentId, address, facts.revision, source?.checksum]);
  if (last?.version !== version || Date.now() - last.at > TRUST_MS) {
    const contextId = readPage(page, address)
      .then((params) => host.call("documents.open", params, { timeoutMs: EXTRACT_TIMEOUT_MS }))
      .then(
        ({ piece }) => piece.contextId,
        () => undefined,
      );
    last = { version, at: Date.now(), contextId };
  }
  return last.contextId;
}

/** The id for enrich-prompt's `activeDocument`. Undefined if that is off, or the page is private or unreadable. */
export function activeDocument(): Promise<string | undefined> {
  return open().catch(() => undefined);
}
