/** One chat site, as data. Selector lists run from the newest layout to the oldest. */
export interface Site {
  host: string;
  /** The message box. The first visible match wins. */
  composers: string[];
  /** The text of each message that the user sent. Only the first selector that matches is used. */
  userMessages: string[];
  /** For editors that would escape inserted text as Markdown: which they are, and the attribute that spares a span. */
  literal?: { editor: string; attribute: string };
}
