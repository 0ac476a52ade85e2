import type { Site } from "./site";

export const grok: Site = {
  host: "grok.com",
  name: "Grok",
  newChat: "/",
  conversation: /^\/c\/([\w-]+)/,
  temporary: { address: /#private/ },
  composers: [".ProseMirror[contenteditable=true]", "textarea"],
  sendButtons: ["button[data-testid=chat-submit]"],
  userMessages: ["[data-testid=user-message]"],
  assistantMessages: ["[data-testid=assistant-message]"],
};
