/** Known to this script and its frames alone. The worker serves a frame only if it can show this. */
export const pass = crypto.getRandomValues(new Uint32Array(4)).join("-"); // randomUUID is missing on http pages.
