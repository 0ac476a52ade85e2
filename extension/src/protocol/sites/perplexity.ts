import type { Site } from "./site";

export const perplexity: Site = {
  host: "www.perplexity.ai",
  name: "Perplexity",
  newChat: "/",
  conversation: /^\/search\/(?!new\b)([^/]+)/,
  composers: ["#ask-input", "[data-lexical-editor][contenteditable=true]"],
  sendButtons: ["button[aria-label=Submit]"],
  userMessages: ['[class*="group/query"]'],
  assistantMessages: ["[id^=markdown-content-]", ".prose"],
};
