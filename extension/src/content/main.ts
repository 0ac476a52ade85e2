// The content script for chat sites. It moves text between the composer and our frames, and never holds a gem
// that the user has not accepted, or even their number.

import { sites } from "../protocol/sites";
import { type TabMessage, TOGGLE_PANEL } from "../protocol/tab";
import { Chat } from "./chat";
import { pass } from "./frame";

const site = sites.find(({ host }) => host === location.hostname);
if (site) {
  const chat = new Chat(site);
  chrome.runtime.onMessage.addListener((message: TabMessage, _sender, respond) => {
    if (message.type === "vouch") respond(message.pass === pass);
    else if (message.type === "address") respond(location.href);
    else if (message.type === TOGGLE_PANEL) chat.toggleByShortcut();
  });
}
