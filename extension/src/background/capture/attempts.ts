// The latest attempt in each tab, which the toolbar's badge shows and the popup explains.

import type { Attempt } from "../../protocol/capture";
import { describeAdded } from "../../protocol/summary";

const colours = { neutral: "#5f5d6d", good: "#15703f", danger: "#b9232f" };

const attempts = new Map<number, Attempt>();

function badge(attempt: Attempt | undefined): [text: string, title: string, colour?: string] {
  switch (attempt?.state) {
    case "working":
      return ["…", "Backstory is reading this page"];
    case "saved":
      return ["✓", attempt.selection ? "Selection saved to Backstory" : "Saved to Backstory", colours.good];
    case "attached":
      return ["+", describeAdded("Selection", attempt.site), colours.good];
    case "failed":
      // The user asked for nothing, so only the popup mentions it.
      return attempt.automatic ? ["", ""] : ["!", `Not saved: ${attempt.failure.message}`, colours.danger];
    default:
      return ["", ""];
  }
}

function onUpdated(tabId: number, change: { status?: string }): void {
  if (change.status === "loading" && attempts.has(tabId)) void record(tabId, undefined);
}

const onRemoved = (tabId: number) => void record(tabId, undefined);

export const attemptIn = (tabId: number) => attempts.get(tabId);

/** Keeps an attempt until its tab moves on. */
async function record(tabId: number, attempt: Attempt | undefined): Promise<void> {
  if (attempt) attempts.set(tabId, attempt);
  else attempts.delete(tabId);
  // Listening only meanwhile spares the worker from waking for every page that loads.
  const change = attempts.size > 0 ? "addListener" : "removeListener";
  chrome.tabs.onUpdated[change](onUpdated);
  chrome.tabs.onRemoved[change](onRemoved);

  const [text, title, color = colours.neutral] = badge(attempt);
  // These fail for a tab that has closed, which needs no badge.
  await Promise.allSettled([
    chrome.action.setBadgeBackgroundColor({ tabId, color }),
    chrome.action.setBadgeTextColor({ tabId, color: "#fff" }),
    chrome.action.setTitle({ tabId, title }),
    chrome.action.setBadgeText({ tabId, text }),
  ]);
}

/** Shows that `work` is under way, and then how it ended, unless the tab has moved on or begun another. */
export async function attempt(tabId: number, work: () => Promise<Attempt | undefined>): Promise<Attempt | undefined> {
  const working: Attempt = { state: "working" };
  void record(tabId, working);
  const result = await work();
  if (attempts.get(tabId) === working) await record(tabId, result);
  return result;
}
