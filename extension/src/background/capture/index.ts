// Saving what the user reads: the browser's events, and the calls of the popup and the library.
import type { Params, Reply } from "../../protocol/call";
import { type CaptureActions, SAVE_PAGE, STAYED } from "../../protocol/capture";
import { toggleSpotlight } from "../spotlight";
import { captureStay, syncAutomatic } from "./automatic";
import { createMenu, onMenuClick } from "./menu";
import { saveSelection, saveSelectionOrTab, saveTab } from "./save";
import { tabStatus } from "./status";

const none = () => ({});

const answers: { [A in keyof CaptureActions]: (params: Params<A>) => Promise<Reply<A>> } = {
  "capture.status": ({ tabId }) => tabStatus(tabId),
  "capture.save": ({ tabId, selection }) =>
    chrome.tabs
      .get(tabId)
      .then(selection ? saveSelection : saveTab)
      .then(none),
  "capture.sync": () => syncAutomatic().then(none),
  "spotlight.toggle": ({ tabId }) => chrome.tabs.get(tabId).then(toggleSpotlight).then(none),
};

export const isCaptureAction = (action: string): action is keyof CaptureActions => Object.hasOwn(answers, action);

export function answerCapture<A extends keyof CaptureActions>(action: A, params: object): Promise<Reply<A>> {
  return answers[action](params as Params<A>);
}

export function listenForCapture(): void {
  // Without a host nothing can be captured, and the popup says so when it is opened.
  const sync = () => void syncAutomatic().catch(none);
  chrome.runtime.onInstalled.addListener(() => {
    void createMenu();
    sync();
  });
  chrome.runtime.onStartup.addListener(sync);
  chrome.permissions.onAdded.addListener(sync);
  chrome.permissions.onRemoved.addListener(sync);

  chrome.contextMenus.onClicked.addListener(onMenuClick);
  chrome.commands.onCommand.addListener((command, tab) => {
    if (command === SAVE_PAGE && tab) void saveSelectionOrTab(tab);
  });
  chrome.runtime.onMessage.addListener((message: { type?: unknown } | null, { tab, frameId }, respond) => {
    if (message?.type !== STAYED || !tab || frameId !== 0) return false;
    // The answer is the same whatever happened.
    void captureStay(tab)
      .catch(none)
      .then(() => respond(true));
    return true;
  });
}
