import type { Additions } from "../protocol/frames";
import type { Site } from "../protocol/sites/site";
import type { Composer } from "./composer/composer";
import { sameText } from "./composer/edit";
import { findMessages } from "./composer/read";
import { isTemporaryChat } from "./temporary";

/** How long a sent message may take to show in the thread. */
const APPEAR_MS = 3000;

/** A message as it was when the user pressed Send. */
export interface Outgoing extends Additions {
  text: string;
  inNewChat: boolean;
  temporary: boolean;
}

interface Listener {
  /** The composer has let go of the message. */
  onLeft(message: Outgoing): void;
  /** `element` shows it in the thread, unless the site's markup has changed. */
  onSent(message: Outgoing, element: Element | undefined): void;
}

export function isEnter(event: Event, editor: HTMLElement | undefined): event is KeyboardEvent {
  if (!(event instanceof KeyboardEvent) || !editor || !event.composedPath().includes(editor)) return false;
  // The Enter that confirms an input method's candidate can come just after its composition, with this code.
  return event.key === "Enter" && !event.shiftKey && !event.altKey && !event.isComposing && event.keyCode !== 229;
}

/**
 * Tells when a message is really sent: the user pressed Enter or one of the composer's buttons, the page emptied
 * the composer before they did anything else, and it did not put the text back.
 */
export class SendWatcher {
  /** Whether the last thing that the user did may have been to send. */
  justPressed = false;
  private pressed: { message: Outgoing; newest: Element | undefined } | undefined;
  private left: (NonNullable<typeof this.pressed> & { timer: ReturnType<typeof setTimeout> }) | undefined;

  constructor(
    private readonly site: Site,
    private readonly composer: Composer,
    private readonly additions: () => Additions,
    private readonly listener: Listener,
    signal: AbortSignal,
  ) {
    for (const type of ["keydown", "pointerdown", "click"]) {
      addEventListener(type, (event) => event.isTrusted && this.onAction(event), { capture: true, signal });
    }
  }

  /** Notes that the page is about to be told to send. */
  expect(): void {
    const { text } = this.composer;

    this.justPressed = true;
    if (text.trim() === "") return;
    const message = {
      ...this.additions(),
      text,
      inNewChat: !this.site.conversation?.test(location.pathname),
      temporary: isTemporaryChat(this.site),
    };
    this.pressed = { message, newest: findMessages(this.site).at(-1) };
  }

  /** Looks at the page again. */
  check(): void {
    if (this.pressed && !this.composer.writing && this.composer.text.trim() === "") {
      this.confirm(undefined);
      this.left = { ...this.pressed, timer: setTimeout(() => this.confirm(undefined), APPEAR_MS) };
      this.pressed = undefined;
      this.listener.onLeft(this.left.message);
    }
    if (!this.left) return;
    const newest = findMessages(this.site).at(-1);
    if (newest?.textContent?.trim() && newest !== this.left.newest) this.confirm(newest);
  }

  private confirm(element: Element | undefined): void {
    if (!this.left) return;
    const { message, timer } = this.left;
    clearTimeout(timer);
    this.left = undefined;
    if (element || !sameText(this.composer.text, message.text)) this.listener.onSent(message, element);
  }

  private onAction(event: Event): void {
    if (this.pressed) {
      this.composer.refresh();
      this.check();
    }
    const { editor, box } = this.composer;
    const button =
      event.type === "click" && event.target instanceof Element && event.target.closest("button, [role=button]");
    const isSendButton =
      button && (box?.contains(button) || this.site.sendButtons.some((send) => button.matches(send)));
    if (isSendButton || isEnter(event, editor)) {
      this.expect();
    } else {
      this.pressed = undefined;
      this.justPressed = false;
    }
  }
}
