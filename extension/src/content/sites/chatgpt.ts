import type { Site } from "./site";

export const chatgpt: Site = {
  host: "chatgpt.com",
  composers: [
    "form[data-chatgpt-composer] [data-composer-markdown][role=textbox]",
    "#prompt-textarea",
    "form .ProseMirror[contenteditable=true]",
    "textarea[name=prompt-textarea]",
    "#mobile-composer-prompt",
    "textarea[name=prompt]",
  ],
  userMessages: [
    '[data-chatgpt-search-unit-key$=":user"] [data-user-message-bubble]',
    '[data-content-search-unit-key$=":user"]',
    "[data-message-author-role=user]",
    "[data-message-role=user]",
  ],
  literal: { editor: "[data-composer-markdown]", attribute: "data-prompt-literal-paste" },
};
