import type { Site } from "./site";

export const gemini: Site = {
  host: "gemini.google.com",
  name: "Gemini",
  newChat: "/app",
  conversation: /\/(?:app|gem\/[\w-]+)\/([\w-]+)/,
  temporary: { selector: "chat-window.is-temporary-chat, .temp-chat-on" },
  composers: ["rich-textarea .ql-editor[contenteditable=true]", ".ql-editor[contenteditable=true]"],
  sendButtons: [".send-button:not(.stop) button", "button.send-button:not(.stop)"],
  userMessages: ["user-query .query-text"],
  assistantMessages: ["model-response message-content", "model-response .markdown"],
};
