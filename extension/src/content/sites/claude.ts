import type { Site } from "./site";

export const claude: Site = {
  host: "claude.ai",
  composers: ["[data-testid=chat-input]", ".ProseMirror[contenteditable=true]"],
  userMessages: ["[data-testid=user-message]"],
};
