// Injected when the spotlight's shortcut is first pressed in a page. It never sees a result.

import { type SpotlightMessage, TOGGLE_SPOTLIGHT } from "../../protocol/spotlight";
import { pass } from "../pass";
import { Overlay } from "./overlay";

// Two quick presses can both inject. The page's scripts have a global object of their own, and cannot see this mark.
const world = globalThis as { spotlightRuntime?: typeof chrome.runtime };

// A copy left from before the extension was reloaded has lost its id.
if (!world.spotlightRuntime?.id) {
  world.spotlightRuntime = chrome.runtime;

  let overlay: Overlay | undefined;

  const toggle = async (byKeys: boolean) => {
    if (overlay?.isOpen) {
      overlay.close();
      return true;
    }
    // An overlay cannot take the keyboard from the address bar.
    if ((byKeys && !document.hasFocus()) || !canHoldOverlay()) return false;
    overlay ??= new Overlay();
    return overlay.open();
  };

  chrome.runtime.onMessage.addListener((message: SpotlightMessage, _sender, respond) => {
    if (message.type === "vouch-spotlight") respond(message.pass === pass);
    if (message.type !== TOGGLE_SPOTLIGHT) return false;
    toggle(message.byKeys).then(respond, () => respond(false));
    return true;
  });
}

/** An XML or SVG document cannot draw it, and a sandboxed page would not let its script run. */
function canHoldOverlay(): boolean {
  const sandboxed = origin === "null" && location.protocol !== "file:";
  return !sandboxed && document.createElement("div") instanceof HTMLElement;
}
