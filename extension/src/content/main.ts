// The content script of chat sites, and of any other page in which the user presses the shortcut. It moves text
// between the composer and our frames, and shows the page nothing from the library that was not put in a message.
import { siteAt } from "../protocol/sites";
import { type TabMessage, TOGGLE_PANEL } from "../protocol/tab";
import { Chat } from "./chat";
import { pass } from "./pass";
import { Review } from "./review";

// The shortcut can inject this script just before the manifest does. The page's scripts cannot see this mark.
const world = globalThis as { chatRuntime?: typeof chrome.runtime };

// A copy left from before the extension was reloaded has lost its id.
if (!world.chatRuntime?.id) {
  world.chatRuntime = chrome.runtime;
  const site = siteAt(location.hostname);
  const review = new Review(site ?? { composers: [], userMessages: [] });
  const chat = site && new Chat(site, review);
  chrome.runtime.onMessage.addListener((message: TabMessage, _sender, respond) => {
    if (message.type === "vouch") respond(message.pass === pass);
    else if (message.type === "address" && chat && chat.conversation.mode !== "off") respond(location.href);
    else if (message.type === "bundle-changed") chat?.conversation.refresh();
    else if (message.type === TOGGLE_PANEL) {
      review.toggleByShortcut();
      respond(true);
    }
  });
}
