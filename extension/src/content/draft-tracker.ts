import type { Draft } from "../protocol/frames";
import type { Markup } from "../protocol/sites/site";
import { readHistory } from "./composer/read";

const DEBOUNCE_MS = 200;

/** Follows the draft at a distance: it waits for a pause in typing, and never takes an unconfirmed IME candidate. */
export class DraftTracker {
  draft: Draft = { text: "", history: [] };
  /** Counts the messages begun in this page. */
  message = 0;
  private latest = "";
  private composing = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly site: Markup,
    private readonly onSettled: () => void,
    signal: AbortSignal,
  ) {
    const follow = (event: Event) => {
      this.composing = event.type === "compositionstart";
    };
    for (const type of ["compositionstart", "compositionend", "focusout"]) {
      addEventListener(type, follow, { capture: true, passive: true, signal });
    }
  }

  /** Notes what the composer holds now. */
  observe(text: string): void {
    if (this.composing || text === this.latest) return;
    if (text.trim() === "") {
      this.take(text);
      return;
    }
    this.latest = text;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.take(text);
      this.onSettled();
    }, DEBOUNCE_MS);
  }

  /** Makes `text` the draft without waiting. */
  take(text: string): Draft {
    clearTimeout(this.timer);
    if (text.trim() === "") this.message++;
    this.latest = text;
    this.draft = { text, history: readHistory(this.site) };
    return this.draft;
  }
}
