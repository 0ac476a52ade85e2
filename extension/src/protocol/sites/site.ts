/** One chat site, as data. Selector lists run from the newest layout to the oldest. */
export interface Site {
  host: string;
  name: string;
  /** The path of a new chat. */
  newChat: string;
  /** Finds a conversation's lasting id, as its first group, in a path. */
  conversation?: RegExp;
  /** Marks a chat that the site does not keep: by its address, or by an element. */
  temporary?: { address?: RegExp; selector?: string };
  /** The message box. The first visible match wins. */
  composers: string[];
  /** The send button, for automatic mode. */
  sendButtons: string[];
  /** The text of each message that the user sent. Only the first selector that matches is used. */
  userMessages: string[];
  /** The text of each answer, likewise, for saving the conversation. */
  assistantMessages: string[];
  /** For editors that would escape inserted text as Markdown: which they are, and the attribute that spares a span. */
  literal?: { editor: string; attribute: string };
}

/** What it takes to read and write a page's composer. On an unknown site, the lists are empty. */
export type Markup = Pick<Site, "composers" | "userMessages" | "literal">;
