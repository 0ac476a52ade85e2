import type { Site } from "./site";

export const gemini: Site = {
  host: "gemini.google.com",
  composers: ["rich-textarea .ql-editor[contenteditable=true]", ".ql-editor[contenteditable=true]"],
  userMessages: ["user-query .query-text"],
};
