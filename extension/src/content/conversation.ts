import { call } from "../protocol/call";
import type { ChatEvent } from "../protocol/chat-actions";
import type { Proposal, Receipt, SiteMode } from "../protocol/generated";
import type { Outgoing } from "./sending";

/** After this, a host that has not told the site's mode no longer keeps the control away. */
const MODE_WAIT_MS = 2000;

interface Listener {
  onChange(): void;
  /** The tab was opened to hold this prompt. */
  onPrompt(prompt: string): void;
  onReceipts(receipts: Receipt[]): void;
}

/** What the worker and the host know of this page's conversation. A failed call is left for the control to show. */
export class Conversation {
  mode: SiteMode | undefined;
  /** Changes when the bundle or the receipts may have. */
  revision = 0;
  private address = location.pathname + location.search;
  private hadMessages = false;
  /** A report must not overtake the visit that names its conversation. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly listener: Listener,
    signal: AbortSignal,
  ) {
    const onReturn = () => document.hidden || this.refresh();
    document.addEventListener("visibilitychange", onReturn, { signal });
    addEventListener("focus", onReturn, { signal });
    this.refresh("empty");
    setTimeout(() => this.setMode(this.mode ?? "suggest"), MODE_WAIT_MS);
  }

  /** Notices a move to another chat. A thread can flicker while a message is being sent, which is no such move. */
  follow(hasMessages: boolean, sending: boolean): void {
    const address = location.pathname + location.search;
    const emptied = this.hadMessages && !hasMessages && !sending;
    if (emptied || address !== this.address) this.refresh(emptied ? "empty" : undefined);
    this.address = address;
    this.hadMessages = hasMessages;
  }

  refresh(event?: ChatEvent): void {
    void this.inTurn(async () => {
      const { prompt } = await call("chat.visit", { event });
      if (prompt) this.listener.onPrompt(prompt);
    });
    void this.inTurn(() => this.load());
  }

  /** Reports a sent message, and resolves to the gems that it suggests keeping. */
  async report(message: Outgoing, messageKey: string | undefined): Promise<Proposal[]> {
    const { text, gemIds, contexts, removed, temporary } = message;
    const params = { message: temporary ? "" : text, messageKey, gemIds, contexts, removed, temporary };
    const reply = this.inTurn(() => call("conversation.sent", params));
    void this.inTurn(() => this.load());
    return (await reply)?.proposals ?? [];
  }

  private async load(): Promise<void> {
    try {
      const [{ mode }, { receipts }] = await Promise.all([
        call("enrich-prompt", { prompt: "" }),
        call("receipts.list", {}),
      ]);
      this.listener.onReceipts(mode === "off" ? [] : receipts);
      this.mode = mode;
    } finally {
      this.revision++;
      this.setMode(this.mode ?? "suggest");
    }
  }

  private setMode(mode: SiteMode): void {
    this.mode = mode;
    this.listener.onChange();
  }

  private inTurn<Result>(step: () => Promise<Result>): Promise<Result | undefined> {
    const done = this.queue.then(step).catch(() => undefined);
    this.queue = done;
    return done;
  }
}
