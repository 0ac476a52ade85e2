import type { Site } from "./site";

export const deepseek: Site = {
  host: "chat.deepseek.com",
  name: "DeepSeek",
  newChat: "/",
  conversation: /^\/a\/chat\/s\/([\w-]+)/,
  composers: ["textarea[placeholder*=DeepSeek]", "textarea"],
  sendButtons: ["[role=button].ds-button--primary"],
  userMessages: [".ds-message:not(:has(.ds-markdown))"],
  assistantMessages: [".ds-markdown:not(.ds-think-content *)"],
};
