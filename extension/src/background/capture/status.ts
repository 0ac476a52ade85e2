import { ALL_SITES, type TabStatus } from "../../protocol/capture";
import type { Skip } from "../../protocol/generated";
import { host } from "../host";
import { attemptIn } from "./attempts";
import { Page } from "./page";

async function whySkipped(tab: chrome.tabs.Tab, skip?: Skip, secret?: string): Promise<TabStatus["skip"]> {
  if (skip) return skip;
  if (!(await chrome.permissions.contains(ALL_SITES))) return { rule: "off", reason: "Automatic capture is off." };
  const reason = tab.incognito ? "This is an incognito window." : secret;
  return reason ? { rule: "private", reason } : undefined;
}

/** What the popup shows. The reasons for a skip are worked out afresh, so skipping a page leaves no record. */
export async function tabStatus(tabId: number): Promise<TabStatus> {
  const tab = await chrome.tabs.get(tabId);
  // Taken before the look-up, so that a save which ends meanwhile is never shown without its source.
  const status = { title: tab.title ?? "", kind: "page", hasSelection: false, attempt: attemptIn(tabId) } as const;
  if (!tab.url || !/^(https?|file|blob):/.test(tab.url)) return status;

  const [facts, url = tab.url] = await Page.open(tab)
    .then((page) => Promise.all([page.ask("facts"), page.ask("address")]))
    .catch(() => []);
  const { source, skip } = await host.call("sources.lookUp", { url });
  return {
    ...status,
    url,
    kind: facts?.kind ?? (/\.pdf$/i.test(new URL(url).pathname) ? "pdf" : "page"),
    hasSelection: facts?.hasSelection ?? false,
    source,
    skip: await whySkipped(tab, skip, facts?.private),
  };
}
