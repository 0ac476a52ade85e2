// Saving and attaching on the user's word, which no rule of automatic capture overrides.
import type { Attempt } from "../../protocol/capture";
import { Failure } from "../../protocol/failure";
import type { IndexParams } from "../../protocol/generated";
import { EXTRACT_TIMEOUT_MS } from "../../protocol/upload";
import { addToChat } from "../chat-target";
import { host } from "../host";
import { attempt } from "./attempts";
import { Page } from "./page";
import { readSelection, readTab, type Selected } from "./read";

type Tab = chrome.tabs.Tab;

export async function index(params: IndexParams): Promise<Attempt> {
  const { outcome } = await host.call("sources.index", params, { timeoutMs: EXTRACT_TIMEOUT_MS });
  return { state: "saved", selection: params.selection !== undefined, outcome };
}

async function byHand(tab: Tab, work: () => Promise<Attempt>): Promise<void> {
  if (tab.id === undefined) return;
  const failed = (error: unknown): Attempt => ({
    state: "failed",
    failure: Failure.from(error).fields,
    automatic: false,
  });
  const result = await attempt(tab.id, () => work().catch(failed));
  if (result?.state === "failed") await explain(tab.id);
}

/** Opens the popup, which has the cause and the fix, unless the user has gone elsewhere. */
async function explain(tabId: number): Promise<void> {
  const [active] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
  // Chrome before 127 cannot, and none can while the popup is open. The badge still shows.
  if (active?.id === tabId) chrome.action.openPopup?.().catch(() => undefined);
}

export const saveTab = (tab: Tab) => byHand(tab, async () => index(await readTab(tab)));

export const saveSelection = (tab: Tab, info?: Selected) =>
  byHand(tab, async () => index(await readSelection(tab, info)));

/** What the shortcut does: saves the selection if there is one, and otherwise everything. */
export async function saveSelectionOrTab(tab: Tab): Promise<void> {
  const facts = await Page.open(tab)
    .then((page) => page.ask("facts"))
    .catch(() => undefined);
  await (facts?.hasSelection ? saveSelection(tab) : saveTab(tab));
}

export const addSelectionToChat = (tab: Tab, info: Selected) =>
  byHand(tab, async () => {
    const params = await readSelection(tab, info);
    const { piece } = await host.call("documents.open", params, { timeoutMs: EXTRACT_TIMEOUT_MS });
    return { state: "attached", site: (await addToChat(piece))?.site };
  });
