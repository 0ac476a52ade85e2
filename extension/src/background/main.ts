// The service worker: the only way to the host, and the one place that decides who may ask what.
import { CALL_PORT } from "../protocol/call";
import { type TabMessage, TOGGLE_PANEL } from "../protocol/tab";
import type { Gate } from "./access";
import { serveCall } from "./calls";
import { HostConnection } from "./host-connection";

const host = new HostConnection((onFrame, onClose) => {
  const port = chrome.runtime.connectNative("backstory.host");
  port.onMessage.addListener(onFrame);
  port.onDisconnect.addListener(() => onClose(chrome.runtime.lastError?.message));
  return port;
});

/** Resolves to the content script's answer, or to undefined in a tab that has none. */
function tellTab(tabId: number, message: TabMessage): Promise<unknown> {
  return chrome.tabs.sendMessage(tabId, message, { frameId: 0 }).catch(() => undefined);
}

const gate: Gate = {
  extensionOrigin: location.origin,
  chatOrigins: (chrome.runtime.getManifest().content_scripts?.[0]?.matches ?? []).map((match) => new URL(match).origin),
  vouch: async (tabId, pass) => (await tellTab(tabId, { type: "vouch", pass })) === true,
};

chrome.runtime.onConnect.addListener((port) => {
  if (port.name === CALL_PORT) serveCall(port, host, gate);
});

chrome.commands.onCommand.addListener((command, tab) => {
  if (command === TOGGLE_PANEL && tab?.id !== undefined) void tellTab(tab.id, { type: TOGGLE_PANEL });
});

chrome.action.onClicked.addListener(() => chrome.runtime.openOptionsPage());
