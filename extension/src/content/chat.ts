import type { FrameEvent, PanelState, Refusal } from "../protocol/frames";
import type { Site } from "../protocol/sites/site";
import { Composer } from "./composer/composer";
import { DraftTracker } from "./draft-tracker";
import { Frame } from "./frame";
import { Layer, type Rect } from "./layer";
import { showNotice } from "./notice";
import { placeControl, placePanel } from "./placement";
import { themeAround } from "./theme";
import { watchPage } from "./watch";

const PULSE_MS = 1000;
const RELOADED =
  "Backstory was updated or turned off. Send or copy your draft, then reload this page to use gems again.";
const UNDO_FAILED = "This page would not let Backstory undo. Delete the added lines by hand.";

/** What the panel was opened on. */
type Review = Pick<PanelState, "draft" | "message" | "hasComposer" | "refusal">;

/**
 * Backstory in one chat page: the control, the panel, and the composer they serve. It only listens to the
 * page's events and never cancels one, so it cannot get in the way of typing or sending.
 */
export class Chat {
  private readonly stopped = new AbortController();
  private readonly layer = new Layer();
  private readonly composer: Composer;
  private readonly tracker: DraftTracker;
  private readonly control = new Frame(this.layer, "control", "Backstory", (event) => this.handle(event));
  private readonly panel = new Frame(this.layer, "panel", "Gems for this prompt", (event) => this.handle(event));
  private review: Review | undefined;
  private panelOpen = false;
  private writing = false;

  constructor(site: Site) {
    const { signal } = this.stopped;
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

  /** The shortcut prefers the focused editor, so it survives a redesign that breaks every selector. */
  toggleByShortcut(): void {
    this.composer.adoptFocusedEditor();
    void this.handle({ type: "toggle" });
  }

  private async handle(event: FrameEvent<"control" | "panel">): Promise<void> {
    if (this.writing) return;
    switch (event.type) {
      case "toggle":
        return this.panelOpen ? this.close() : this.open();
      case "close":
        return this.close();
      case "accept": {
        const refusal = await this.write(() => this.composer.insert(event.draft, event.prompt));
        return refusal ? this.open(refusal) : this.close();
      }
      case "undo":
        if (!(await this.write(() => this.composer.undo()))) this.notify(UNDO_FAILED);
        return this.close();
    }
  }

  private async write<Result>(change: () => Promise<Result>): Promise<Result> {
    this.writing = true;
    try {
      return await change();
    } finally {
      this.writing = false;
    }
  }

  private open(refusal?: Refusal): void {
    this.composer.refresh();
    if (this.review && (refusal === "rejected" || refusal === "damaged")) {
      // The earlier draft stays on show, so that Copy has all of it whatever the composer now holds.
      this.review = { ...this.review, refusal };
    } else {
      const hasComposer = this.composer.editor !== undefined;
      const draft = this.tracker.take(hasComposer ? this.composer.text : (getSelection()?.toString() ?? ""));
      this.review = { draft, message: this.tracker.message, hasComposer, refusal };
    }
    this.panelOpen = true;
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

  /** Brings the frames into line with the page. */
  private sync(): void {
    if (this.stopped.signal.aborted || this.writing) return;
    this.composer.refresh();
    if (extensionIsGone()) {
      this.retire();
      return;
    }
    this.tracker.observe(this.composer.text);
    const { panelOpen, review } = this;
    const { undoable } = this.composer;
    const theme = themeAround(this.composer.editor ?? document.body);

    const anchor = this.controlRect();
    this.control.render({ theme, draft: this.tracker.draft, panelOpen, undoable });
    if (anchor && (panelOpen || !this.isCovered())) this.control.show(anchor);
    else this.control.hide();

    const { side, ...rect } = placePanel(anchor, viewport());
    if (review) this.panel.render({ ...review, theme, side, undoable, open: panelOpen });
    if (panelOpen) this.panel.show(rect);
    else this.panel.hide();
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

  private notify(text: string): void {
    const rect = this.controlRect();
    if (rect) showNotice(this.layer, text, { left: rect.left + rect.width, top: rect.top + rect.height - 4 });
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

function viewport() {
  return { width: innerWidth, height: innerHeight };
}
