/** The name of the shortcut in chrome.commands. */
export const TOGGLE_PANEL = "toggle-panel";

/**
 * What the worker sends to a tab's content script. `vouch` is answered with whether the pass is that script's, and
 * `address` with the page's, by a chat that takes attachments.
 */
export type TabMessage =
  { type: typeof TOGGLE_PANEL } | { type: "vouch"; pass: string } | { type: "address" } | { type: "bundle-changed" };
