import type { Site } from "./site";

export const claude: Site = {
  host: "claude.ai",
  name: "Claude",
  newChat: "/new",
  conversation: /^\/chat\/([\w-]+)/,
  temporary: { address: /[?&]incognito(?:[=&#]|$)/ },
  composers: ["[data-testid=chat-input]", ".ProseMirror[contenteditable=true]"],
  sendButtons: ["[data-testid=chat-input-send]", 'button[aria-label="Send message"]'],
  userMessages: ["[data-testid=user-message]"],
  assistantMessages: [
    "[data-testid=assistant-message] .standard-markdown",
    "[data-testid=assistant-message]",
    ".font-claude-response",
  ],
};
