import type { Piece } from "./generated";

type None = Record<never, never>;

/** The calls that the worker answers itself, since they concern the browser's chat tabs. */
export interface ChatActions {
  /** Attaches a piece to the chat last used, and names its site. With no site, it waits for the next chat. */
  "chat.add": { params: { piece: Piece }; reply: { site?: string } };
  /** Opens a new chat on the site whose host is `to`, with `prompt` in the composer, unsent. */
  "chat.open": { params: { to: string; prompt: string }; reply: None };
  /** From a chat page that the user has come to. The reply has the prompt that the tab was opened for, once. */
  "chat.visit": { params: { event?: ChatEvent }; reply: { prompt?: string } };
}

/** What a chat page has just seen: the first message of a new chat was sent, or there are no messages on show. */
export type ChatEvent = "began" | "empty";
