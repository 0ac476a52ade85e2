import type { Piece } from "./generated";

type None = Record<never, never>;

/** The calls that the worker answers itself, since they concern the browser's chat tabs. */
export interface ChatActions {
  /** Attaches a piece to the chat last used, and names its site. With no site, it waits for the next chat. */
  "chat.add": { params: { piece: Piece }; reply: { site?: string } };
  /** Opens a new chat on the site whose host is `to`, with `prompt` in the composer, unsent. */
  "chat.open": { params: { to: string; prompt: string }; reply: None };
  /**
   * From a chat page that the user has come to, or whose address has changed. `empty` says that it shows no
   * messages. The reply has the prompt that the tab was opened for, once.
   */
  "chat.visit": { params: { empty: boolean }; reply: { prompt?: string } };
}
