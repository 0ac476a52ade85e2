import { ALL_SITES, FILES, SAVE_PAGE } from "./protocol/capture";
import { sites } from "./protocol/sites";
import { SPOTLIGHT_FRAME, TOGGLE_SPOTLIGHT } from "./protocol/spotlight";
import { TOGGLE_PANEL } from "./protocol/tab";

const chatSites = sites.map((site) => `https://${site.host}/*`);
const icons = { 16: "icons/16.png", 32: "icons/32.png", 48: "icons/48.png", 128: "icons/128.png" };

/** Written to manifest.json by the build. docs/extension.md gives the reason for each permission. */
export const manifest: chrome.runtime.ManifestV3 = {
  manifest_version: 3,
  name: "Backstory",
  version: "0.1.0",
  description:
    "Gives ChatGPT, Claude and Gemini the facts about you that matter to your prompt, from your own machine.",
  // Fixes the extension's id, which the native host's manifest allows.
  key: "MIIBIjANBgkqhkiG9w0BAQEFAAOCAQ8AMIIBCgKCAQEAxuHuJvMjBsgH6e9wcjdo17YOuNvNeg2rz0cAakNZW5hmlHkBN4OM1OJZmv3/NoXqlysX/IXn5aXY+jX0JCEE9lrjXm0Mk9SKJUlCMwawZNohNbADuWaWVEdFk6aoZAfbqqvWroNU85EawvWrtdJfuCEMLtf1t17Mq4gQikRLZqTLRenifhNxRb4RxJu0+oKUetOlpUkTmHHtoWsl0UOBBRCCret/DNU5Of1o32jKoEMW9P7UoODZRklq3bBg1ncwEIFiMx99LfPXGYPrTeOkFcl44Cj3+D8VZIe4iup09rKf4ACb4WctBxx9gGW+jribMuBAPp7btoYQdYmEUsTiNwIDAQAB",
  minimum_chrome_version: "123",
  icons,
  permissions: ["nativeMessaging", "storage", "activeTab", "scripting", "contextMenus", "favicon"],
  optional_host_permissions: [...ALL_SITES.origins, ...FILES.origins],
  background: { service_worker: "background.js" },
  action: { default_title: "Backstory", default_popup: "popup.html", default_icon: icons },
  options_ui: { page: "library.html", open_in_tab: true },
  commands: {
    [SAVE_PAGE]: { description: "Save this page, or the selection", suggested_key: { default: "Alt+Shift+S" } },
    [TOGGLE_SPOTLIGHT]: {
      description: "Search and research what you saved",
      suggested_key: { default: "Alt+Shift+K" },
    },
    [TOGGLE_PANEL]: { description: "Review what to add to your prompt", suggested_key: { default: "Alt+Shift+G" } },
  },
  content_scripts: [{ matches: chatSites, js: ["content.js"] }],
  web_accessible_resources: [
    { resources: ["frames/*.html"], matches: chatSites },
    // These addresses change with each session, so other sites can neither embed them nor tell that Backstory is installed.
    {
      resources: [SPOTLIGHT_FRAME, "frames/control.html", "frames/panel.html"],
      matches: ["<all_urls>"],
      use_dynamic_url: true,
    },
  ],
  content_security_policy: {
    // The worker reads a file that the user saves from a tab.
    extension_pages:
      "default-src 'self'; connect-src 'self' file:; object-src 'none'; base-uri 'none'; form-action 'none'",
  },
};
