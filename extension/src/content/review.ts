import type { Additions, FrameEvent, PanelState, Refusal, Theme } from "../protocol/frames";
import type { Markup } from "../protocol/sites/site";
import { Composer } from "./composer/composer";
import { DraftTracker } from "./draft-tracker";
import { Frame } from "./frame";
import { Layer, type Rect } from "./layer";
import { showNotice } from "./notice";
import { placeControl, placePanel, viewport } from "./placement";
import { themeAround } from "./theme";
import { watchPage } from "./watch";

const PULSE_MS = 1000;
const SETTLE_MS = 20;
const NOTICE_MS = 15_000;
const RELOADED =
  "Backstory was updated or turned off. Send or copy your draft, then reload this page to use gems again.";
const UNDO_FAILED = "This page would not let Backstory undo. Delete the added lines by hand.";

/** What the panel was opened on. */
type Opened = Pick<PanelState, "draft" | "message" | "hasComposer" | "refusal">;

/** What the user has decided about the message that they are writing. */
interface Decisions extends Additions {
  message: number;
  exclude: string[];
  accepted: boolean;
}

/**
 * The control, the panel, and the composer they serve: all that Backstory is on a site that it does not know. It
 * only listens to the page's events and never cancels one.
 */
export class Review {
  readonly layer = new Layer();
  readonly composer: Composer;
  readonly tracker: DraftTracker;
  panelOpen = false;
  private readonly stopped = new AbortController();
  /** Aborts once the extension has gone. */
  readonly signal = this.stopped.signal;
  /** Keeps the rest of a chat page in step, and says how the control should stand. */
  extend: (theme: Theme) => { showControl: boolean; revision: number } = () => ({
    showControl: this.panelOpen || this.composer.undoable,
    revision: 0,
  });
  private readonly control = new Frame(this.layer, "control", "Backstory", (event) => this.handle(event));
  private readonly panel = new Frame(this.layer, "panel", "Context for this prompt", (event) => this.handle(event));
  private opened: Opened | undefined;
  private decided: Decisions | undefined;
  private notice: HTMLElement | undefined;

  constructor(site: Markup) {
    const { signal } = this;
    this.composer = new Composer(site);
    this.tracker = new DraftTracker(site, () => this.sync(), signal);
    watchPage(() => this.sync(), signal);
    // No event tells a content script that its extension has gone.
    const pulse = setInterval(() => extensionIsGone() && this.sync(), PULSE_MS);
    signal.addEventListener("abort", () => clearInterval(pulse));
    for (const type of ["pointerdown", "keydown"]) {
      addEventListener(type, (event) => this.closeOnPageUse(event), { capture: true, passive: true, signal });
    }
  }

  get decisions(): Decisions {
    const { message } = this.tracker;
    if (this.decided?.message !== message) {
      this.decided = { message, gemIds: [], contexts: [], removed: [], exclude: [], accepted: false };
    }
    return this.decided;
  }

  /** The shortcut prefers the focused editor, so it survives a redesign that breaks every selector. */
  toggleByShortcut(): void {
    this.composer.adoptFocusedEditor();
    void this.handle({ type: "toggle" });
  }

  /** Opens the panel on a text that the composer would not take, so that it can be copied. */
  offerCopy(text: string, refusal: Refusal): void {
    this.opened = { draft: { text, history: [] }, message: this.tracker.message, hasComposer: true };
    this.open(refusal);
  }

  /** Shows a message at the control for a while, in place of the last one. With no text, it only takes that away. */
  notify(text?: string): void {
    const rect = this.controlRect();
    this.notice?.remove();
    if (!rect || !text) return;
    const notice = showNotice(this.layer, text, { left: rect.left + rect.width, top: rect.top });
    if (!this.signal.aborted) setTimeout(() => notice.remove(), NOTICE_MS);
    this.notice = notice;
  }

  /** Brings the frames into line with the page. */
  sync(): void {
    if (this.signal.aborted || this.composer.writing) return;
    this.composer.refresh();
    if (extensionIsGone()) {
      this.retire();
      return;
    }
    this.layer.dialog = this.composer.editor?.closest("dialog:modal");
    this.tracker.observe(this.composer.text);
    const theme = themeAround(this.composer.editor ?? document.body);
    const { showControl, revision } = this.extend(theme);
    const { panelOpen, opened } = this;
    const { undoable } = this.composer;

    const anchor = this.controlRect();
    if (showControl) this.control.render({ theme, draft: this.tracker.draft, panelOpen, undoable, revision });
    if (showControl && anchor && (panelOpen || !this.isCovered())) this.control.show(anchor);
    else this.control.hide();

    const { side, ...rect } = placePanel(anchor, viewport());
    if (opened) this.panel.render({ ...opened, theme, side, undoable, open: panelOpen });
    if (panelOpen) this.panel.show(rect);
    else this.panel.hide();
  }

  private async handle(event: FrameEvent<"control" | "panel">): Promise<void> {
    // A write shows before it has settled, and a click on the control in between must not be lost.
    while (event.type === "toggle" && this.composer.writing) await new Promise((done) => setTimeout(done, SETTLE_MS));
    if (this.composer.writing) return;
    switch (event.type) {
      case "toggle":
        return this.panelOpen ? this.close() : this.open();
      case "close":
        return this.close();
      case "remove":
        Object.assign(this.decisions, { exclude: event.exclude, removed: event.removed });
        return;
      case "accept": {
        // Noted first, since the message can be sent before the write has settled.
        Object.assign(this.decisions, { gemIds: event.gemIds, contexts: event.contexts, accepted: true });
        const refusal = await this.composer.insert(event.draft, event.prompt);
        return refusal ? this.open(refusal) : this.close();
      }
      case "undo":
        if (!(await this.composer.undo())) this.notify(UNDO_FAILED);
        return this.close();
    }
  }

  private open(refusal?: Refusal): void {
    this.composer.refresh();
    if (this.opened && (refusal === "rejected" || refusal === "damaged")) {
      // The earlier draft stays on show, so that Copy has all of it whatever the composer now holds.
      this.opened = { ...this.opened, refusal };
    } else {
      const hasComposer = this.composer.editor !== undefined;
      const draft = this.tracker.take(hasComposer ? this.composer.text : (getSelection()?.toString() ?? ""));
      this.opened = { draft, message: this.tracker.message, hasComposer, refusal };
    }
    this.panelOpen = true;
    this.notify();
    this.sync();
    this.panel.focus();
  }

  private close(): void {
    this.panelOpen = false;
    this.composer.editor?.focus();
    this.sync();
  }

  /** Events inside our frames never reach the page, so any that does means that the user has moved on. */
  private closeOnPageUse(event: Event): void {
    const mayBeShortcut = event instanceof KeyboardEvent && (event.altKey || event.ctrlKey || event.metaKey);
    if (!this.panelOpen || !event.isTrusted || mayBeShortcut) return;
    this.panelOpen = false;
    this.sync();
  }

  private controlRect(): Rect | undefined {
    const { box, undoable } = this.composer;
    return box && placeControl(box.getBoundingClientRect(), viewport(), undoable);
  }

  /** Whether the composer is scrolled away or under one of the site's dialogs, which the control would float over. */
  private isCovered(): boolean {
    const { box, editor } = this.composer;
    if (!box || editor?.matches(":focus")) return false;
    const { left, top, width } = box.getBoundingClientRect();
    const onTop = document.elementFromPoint(left + width / 2, top + 8);
    return onTop !== this.layer.element && !box.contains(onTop);
  }

  /** A reloaded extension leaves this script running, cut off from it and with dead frames. */
  private retire(): void {
    this.stopped.abort();
    this.control.remove();
    this.panel.remove();
    this.notify(RELOADED);
  }
}

function extensionIsGone(): boolean {
  return !chrome.runtime?.id;
}
