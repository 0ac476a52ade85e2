// When a page may be read without the user asking for that very page. Nothing here reads its text.
import type { LookUpReply, SkipRule } from "../../protocol/generated";
import type { PageFacts } from "../../protocol/reader";
import { host } from "../host";
import { Page } from "./page";

export interface Cleared extends LookUpReply {
  page: Page;
  facts: PageFacts;
  address: string;
}

/**
 * Returns the tab's page if no rule keeps it private. A rule on the address is applied before any script enters the
 * page. `waived` names the host's rules that do not apply.
 */
export async function clear(tab: chrome.tabs.Tab, waived: SkipRule[] = []): Promise<Cleared | undefined> {
  const address = tab.url;
  if (tab.incognito || !address) return undefined;
  const found = await host.call("sources.lookUp", { url: address });
  if (found.skip && !waived.includes(found.skip.rule)) return undefined;
  const page = await Page.open(tab);
  const facts = await page.ask("facts");
  return facts.private ? undefined : { ...found, page, facts, address };
}
