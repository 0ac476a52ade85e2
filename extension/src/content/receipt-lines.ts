import type { Theme } from "../protocol/frames";
import type { Receipt } from "../protocol/generated";
import { summariseReceipt } from "../protocol/summary";
import { Frame } from "./frame";
import type { Layer } from "./layer";
import { placePanel, viewport } from "./placement";

const SIZE = { width: 460, height: 380 };
const KEYED_LENGTH = 400;
const STYLES = `
:host { all: initial !important; display: block !important; color: inherit !important; text-align: end !important; }
button {
  margin: 4px 0; padding: 3px 8px; border: 0; border-radius: 12px; background: none; color: inherit; opacity: 0.72;
  font: 12px/18px Inter, system-ui, sans-serif; cursor: pointer;
}
button::before { content: ""; display: inline-block; width: 7px; height: 7px; margin: 0 8px 1px 0; border-radius: 1px; rotate: 45deg; background: #7c6af2; }
button:hover, button[aria-expanded=true] { background: #8882; opacity: 1; }
`;

/** Names each message by a hash of how it opens, and by how many before it open alike. Both outlast a reload. */
export function messageKeys(messages: Element[]): string[] {
  const seen = new Map<number, number>();
  return messages.map((message) => {
    let hash = 0x811c9dc5;
    const opening = (message.textContent ?? "").slice(0, 2 * KEYED_LENGTH).replace(/\s/g, "");
    for (const character of opening.slice(0, KEYED_LENGTH)) hash = Math.imul(hash ^ character.charCodeAt(0), 0x1000193);
    seen.set(hash, (seen.get(hash) ?? 0) + 1);
    return `${(hash >>> 0).toString(36)}.${seen.get(hash)}`;
  });
}

interface Line {
  receipt: Receipt;
  element: HTMLElement;
  button: HTMLElement;
}

/** The line under each message that had additions. It counts what the site already has; the names are in a frame. */
export class ReceiptLines {
  private lines: Line[] = [];
  private expanded: Line | undefined;
  private readonly frame: Frame<"receipt">;
  private readonly sheet = new CSSStyleSheet();

  constructor(
    layer: Layer,
    private readonly onChange: () => void,
    signal: AbortSignal,
  ) {
    this.sheet.replaceSync(STYLES);
    this.frame = new Frame(layer, "receipt", "What this message was given", () => {
      this.expanded?.button.focus();
      this.expand(undefined);
    });
    const closeOnPageUse = ({ target }: Event) => {
      if (this.expanded && target !== this.expanded.element) this.expand(undefined);
    };
    for (const type of ["pointerdown", "keydown", "wheel"]) {
      addEventListener(type, closeOnPageUse, { capture: true, passive: true, signal });
    }
    signal.addEventListener("abort", () => {
      this.set([]);
      this.frame.remove();
    });
  }

  /** Takes the conversation's receipts, newest first. */
  set(receipts: Receipt[]): void {
    const earlier = this.lines;
    this.lines = receipts
      .filter(({ messageKey }, at) => messageKey && at === receipts.findIndex((r) => r.messageKey === messageKey))
      .map((receipt) => earlier.find((line) => line.receipt.id === receipt.id) ?? this.createLine(receipt));
    for (const line of earlier) if (!this.lines.includes(line)) line.element.remove();
  }

  sync(messages: Element[], theme: Theme): void {
    const keys = this.lines.length > 0 ? messageKeys(messages) : [];
    for (const line of this.lines) {
      const message = messages[keys.indexOf(line.receipt.messageKey ?? "")];
      if (!message) line.element.remove();
      else if (message.nextSibling !== line.element) message.after(line.element);
    }
    if (!this.expanded?.element.isConnected) {
      this.frame.hide();
      return;
    }
    const { side, ...rect } = placePanel(this.expanded.button.getBoundingClientRect(), viewport(), SIZE);
    this.frame.render({ theme, side, receiptId: this.expanded.receipt.id });
    this.frame.show(rect);
  }

  private expand(line: Line | undefined): void {
    this.expanded = line;
    for (const { button } of this.lines) button.ariaExpanded = String(button === line?.button);
    this.onChange();
    if (line) this.frame.focus();
  }

  private createLine(receipt: Receipt): Line {
    const line = { receipt, element: document.createElement("div"), button: document.createElement("button") };
    const root = line.element.attachShadow({ mode: "closed" });
    root.adoptedStyleSheets = [this.sheet];
    root.append(line.button);
    Object.assign(line.button, {
      textContent: summariseReceipt(receipt),
      title: "Added by Backstory",
      ariaHasPopup: "dialog",
      ariaExpanded: "false",
    });
    line.button.addEventListener("click", (event) => {
      event.stopPropagation();
      if (event.isTrusted) this.expand(this.expanded === line ? undefined : line);
    });
    return line;
  }
}
