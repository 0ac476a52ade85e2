// The service worker: the only way to the host, and the one place that decides who may ask what.

import { CALL_PORT } from "../protocol/call";
import { sites } from "../protocol/sites";
import { TOGGLE_SPOTLIGHT } from "../protocol/spotlight";
import { TOGGLE_PANEL } from "../protocol/tab";
import type { Gate } from "./access";
import { serveCall } from "./calls";
import { listenForCapture } from "./capture";
import { forgetTab } from "./chat-state";
import { listenForInstall } from "./onboarding";
import { toggleSpotlight, vouchForSpotlight } from "./spotlight";
import { tellTab } from "./tell-tab";
import { togglePanel } from "./toggle-panel";

const gate: Gate = {
  extensionOrigin: location.origin,
  chatOrigins: sites.map(({ host }) => `https://${host}`),
  vouch: async (tabId, pass) => (await tellTab(tabId, { type: "vouch", pass })) === true,
  vouchForSpotlight,
};

chrome.runtime.onConnect.addListener((port) => {
  if (port.name === CALL_PORT) serveCall(port, gate);
});

chrome.tabs.onRemoved.addListener((tabId) => void forgetTab(tabId));

chrome.commands.onCommand.addListener((command, tab) => {
  if (command === TOGGLE_SPOTLIGHT) void toggleSpotlight(tab, { byKeys: true });
  if (command === TOGGLE_PANEL && tab?.id !== undefined) void togglePanel(tab.id);
});

listenForCapture();
listenForInstall();
