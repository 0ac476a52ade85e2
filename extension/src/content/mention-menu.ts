import type { FrameEvent, Theme } from "../protocol/frames";
import type { Composer } from "./composer/composer";
import { siteMenuIsOpen } from "./composer/find";
import { readCaret } from "./composer/read";
import { Frame } from "./frame";
import type { Layer } from "./layer";
import { mentionAt, type TypedMention } from "./mention";
import { placeAtComposer, viewport } from "./placement";

const SIZE = { width: 440, height: 340 };

/**
 * Offers sources and presets for an @. Whether its frame shows, and how large, follows from the draft alone. It takes
 * no key from the page: the down arrow moves the focus into the frame, and Enter in the composer still sends.
 */
export class MentionMenu {
  private readonly frame: Frame<"mentions">;
  private mention: TypedMention | undefined;
  private entered = false;
  private seen: { text: string; caret?: number } = { text: "" };
  private dismissedAt: number | undefined;

  constructor(
    layer: Layer,
    private readonly composer: Composer,
    private readonly onChange: (bundleChanged?: boolean) => void,
    signal: AbortSignal,
  ) {
    this.frame = new Frame(layer, "mentions", "Sources to mention", (event) => this.handle(event));
    addEventListener("keydown", (event) => this.onKey(event), { capture: true, passive: true, signal });
    signal.addEventListener("abort", () => this.frame.remove());
  }

  /** Follows the caret, and reports whether the frame is on show. */
  sync(theme: Theme, wanted: boolean): boolean {
    const { editor, box } = this.composer;
    if (editor?.matches(":focus")) this.follow(editor);
    else if (!this.frame.focused) this.mention = undefined;
    const { mention, entered } = this;
    if (!wanted || !mention || !editor || !box || (!entered && siteMenuIsOpen(editor))) {
      this.frame.hide();
      return false;
    }
    const { side, ...rect } = placeAtComposer(box.getBoundingClientRect(), viewport(), SIZE);
    this.frame.render({ theme, side, query: mention.query, entered });
    this.frame.show(rect);
    return true;
  }

  /** Takes the composer's text as read, so that what we wrote there opens nothing. */
  dismiss(): void {
    this.seen = { text: this.composer.text };
    this.mention = undefined;
    this.entered = false;
  }

  /** Typing opens the menu. Moving the caret closes it. */
  private follow(editor: HTMLElement): void {
    const { text } = this.composer;
    const caret = /[@＠]/.test(text) ? readCaret(editor) : undefined;
    this.entered = false;
    if (text !== this.seen.text) {
      const mention = caret === undefined ? undefined : mentionAt(text, caret);
      if (mention?.start !== this.dismissedAt) this.dismissedAt = undefined;
      this.mention = this.dismissedAt === undefined ? mention : undefined;
    } else if (caret !== this.seen.caret) {
      this.mention = undefined;
    }
    this.seen = { text, caret };
  }

  private onKey(event: KeyboardEvent): void {
    const modified = event.shiftKey || event.altKey || event.ctrlKey || event.metaKey;
    if (!event.isTrusted || event.isComposing || modified || !["ArrowDown", "Escape"].includes(event.key)) return;
    this.onChange(); // The last letter may be newer than the last look.
    if (!this.frame.shown) return;
    const { mention } = this;
    if (event.key === "Escape") {
      this.dismissedAt = mention?.start;
      this.mention = undefined;
      this.onChange();
      return;
    }
    // The page has the key first. Moving the caret would take the focus back.
    setTimeout(() => {
      this.mention = mention;
      this.entered = true;
      this.frame.focus();
      this.onChange();
    });
  }

  private handle(event: FrameEvent<"mentions">): void {
    const { mention } = this;
    this.composer.editor?.focus();
    if (event.type === "close") this.dismissedAt = mention?.start;
    if (mention && this.composer.text === this.seen.text && event.text !== undefined) {
      this.composer.type({ ...mention, insert: event.text });
    }
    // Lexical draws a change a moment later.
    queueMicrotask(() => {
      this.dismiss();
      this.onChange(event.type === "pick");
    });
  }
}
