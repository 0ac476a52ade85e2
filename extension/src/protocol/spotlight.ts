/** The name of the spotlight's shortcut in chrome.commands. */
export const TOGGLE_SPOTLIGHT = "toggle-spotlight";

/** The page that the overlay embeds. */
export const SPOTLIGHT_FRAME = "frames/spotlight.html";

/**
 * What the worker sends to the script that it injected. A toggle is answered with whether the overlay could show,
 * and a vouch with whether the pass is that script's.
 */
export type SpotlightMessage =
  { type: typeof TOGGLE_SPOTLIGHT; byKeys: boolean } | { type: "vouch-spotlight"; pass: string };
