// Automatic capture. Its script is registered only while the setting is on and the permission is held.
import { ALL_SITES } from "../../protocol/capture";
import { Failure } from "../../protocol/failure";
import { host } from "../host";
import { attempt, attemptIn } from "./attempts";
import { readPage } from "./read";
import { clear } from "./rules";
import { index } from "./save";

const script = { id: "visit", js: ["visit.js"], matches: ALL_SITES.origins };

async function register(): Promise<void> {
  const wanted =
    (await chrome.permissions.contains(ALL_SITES)) && (await host.call("settings.get", {})).settings.capture.automatic;
  const registered = (await chrome.scripting.getRegisteredContentScripts({ ids: [script.id] })).length > 0;
  if (registered && !wanted) await chrome.scripting.unregisterContentScripts({ ids: [script.id] });
  if (registered || !wanted) return;
  await chrome.scripting.registerContentScripts([script]);
  for (const { id: tabId, incognito } of await chrome.tabs.query({ url: script.matches, discarded: false })) {
    if (tabId === undefined || incognito) continue;
    // Not awaited, since a frozen tab never answers. Some pages, such as the browser's store, refuse.
    chrome.scripting.executeScript({ target: { tabId }, files: script.js }).catch(() => undefined);
  }
}

let syncing: Promise<unknown> = Promise.resolve();

/** Makes the script's registration follow the setting and the permission. */
export function syncAutomatic(): Promise<void> {
  const done = syncing.then(register);
  syncing = done.catch(() => undefined);
  return done;
}

/** Saves the page in a tab where the user has stayed, if every rule allows it. */
export async function captureStay(tab: chrome.tabs.Tab): Promise<void> {
  // A script outlives its permission, in a page where a save by hand may have granted activeTab.
  if (tab.id === undefined || !(await chrome.permissions.contains(ALL_SITES))) return;
  const cleared = await clear(tab);
  if (!cleared || attemptIn(tab.id)?.state === "working") return;
  await attempt(tab.id, async () => {
    try {
      return await index({ ...(await readPage(cleared.page, cleared.address)), automatic: true });
    } catch (error) {
      const { code, fields } = Failure.from(error);
      return code === "skipped" ? undefined : { state: "failed", failure: fields, automatic: true };
    }
  });
}
