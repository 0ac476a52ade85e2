/** The optional permission behind automatic capture and the active document. */
export const ALL_SITES = { origins: ["https://*/*", "http://*/*"] };
