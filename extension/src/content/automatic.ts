import type { Site } from "../protocol/sites/site";
import type { Composer } from "./composer/composer";
import { findSendButton, siteMenuIsOpen } from "./composer/find";
import { isEnter } from "./sending";

/** The longest that a message waits for the host. */
const DEADLINE_MS = 2000;

interface Enricher {
  wanted(): boolean;
  /** Adds to the draft until `signal` aborts, and resolves to whether the composer is fit to send. Never rejects. */
  add(signal: AbortSignal): Promise<boolean>;
  /** The page is about to get the press. */
  onRelease(): void;
}

/**
 * Automatic mode, the one place that holds back an event of the page's. It keeps the user's Enter or click until the
 * additions are in, and then gives the page the same press, once. Pressing again meanwhile does nothing, and any
 * other key or click lets the message go at once.
 */
export function holdSends(site: Site, composer: Composer, enricher: Enricher, signal: AbortSignal): void {
  let held: AbortController | undefined;

  const hold = async (event: Event) => {
    const waiting = new AbortController();
    const deadline = setTimeout(() => waiting.abort(), DEADLINE_MS);
    held = waiting;
    const fit = await enricher.add(waiting.signal);
    clearTimeout(deadline);
    held = undefined;
    if (!fit || composer.text.trim() === "") return;
    enricher.onRelease();
    if (event instanceof KeyboardEvent) composer.editor?.dispatchEvent(new KeyboardEvent("keydown", event));
    else findSendButton(site)?.click();
  };

  const onAction = (event: Event) => {
    if (!event.isTrusted || !(held || enricher.wanted())) return;
    const { editor } = composer;
    const enter = isEnter(event, editor);
    // With no button to press, the site is still answering, or has changed too much to be trusted with a replay.
    const button = enter || event.type !== "keydown" ? findSendButton(site) : undefined;
    const onButton = button !== undefined && event.composedPath().includes(button);
    if (!enter && !(onButton && event.type === "click")) {
      if (!onButton) held?.abort();
      return;
    }
    if (!held && (!editor || !button || event.defaultPrevented || siteMenuIsOpen(editor) || !composer.text.trim()))
      return;
    event.preventDefault();
    event.stopImmediatePropagation();
    if (!held) void hold(event);
  };
  for (const type of ["keydown", "pointerdown", "click"]) addEventListener(type, onAction, { capture: true, signal });
}
