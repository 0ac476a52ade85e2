import type { Site } from "./site";

export const chatgpt: Site = {
  host: "chatgpt.com",
  name: "ChatGPT",
  newChat: "/",
  // A new chat is at /c/local-chatgpt:<uuid> until it has its real id.
  conversation: /\/c\/(?!local-)([\w-]+)/,
  temporary: { address: /[?&]temporary-chat=true/ },
  composers: [
    "form[data-chatgpt-composer] [data-composer-markdown][role=textbox]",
    "#prompt-textarea",
    "form .ProseMirror[contenteditable=true]",
    "textarea[name=prompt-textarea]",
    "#mobile-composer-prompt",
    "textarea[name=prompt]",
  ],
  sendButtons: [
    "form[data-chatgpt-composer] button[type=submit]",
    "[data-testid=send-button]",
    "[data-composer-submit]",
  ],
  userMessages: [
    '[data-chatgpt-search-unit-key$=":user"] [data-user-message-bubble]',
    '[data-content-search-unit-key$=":user"]',
    "[data-message-author-role=user]",
    "[data-message-role=user]",
  ],
  assistantMessages: [
    '[data-chatgpt-search-unit-key$=":assistant"] [data-markdown-text-style=assistant-message]',
    '[data-content-search-unit-key$=":assistant"]',
    "[data-message-author-role=assistant] .markdown",
    "[data-message-role=assistant]",
  ],
  literal: { editor: "[data-composer-markdown]", attribute: "data-prompt-literal-paste" },
};
