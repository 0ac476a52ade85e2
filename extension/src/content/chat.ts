import { call } from "../protocol/call";
import type { Theme } from "../protocol/frames";
import type { Proposal } from "../protocol/generated";
import type { Site } from "../protocol/sites/site";
import { holdSends } from "./automatic";
import { findMessages } from "./composer/read";
import { Conversation } from "./conversation";
import { Frame } from "./frame";
import { MentionMenu } from "./mention-menu";
import { placeAtComposer, viewport } from "./placement";
import { messageKeys, ReceiptLines } from "./receipt-lines";
import type { Review } from "./review";
import { type Outgoing, SendWatcher } from "./sending";

const OFFER_SIZE = { width: 440, height: 190 };
/** How long a prompt that a tab was opened for waits for the composer. */
const COMPOSER_WAIT_MS = 15_000;
/** How long a page may take to act on a replayed press. */
const LEAVE_MS = 2000;
const UNSENT = "Your message is ready, but this page has not sent it. Send it again.";
const UNCHANGED = "Backstory did not answer in time, so your message went as you typed it.";
const REFUSED = "This page did not take Backstory's text, so your message went as you typed it.";
const CUT = "Some of the attached text did not fit or is gone. The line under your message says what was sent.";

/** What a known chat site has beyond the panel: mentions, receipts, proposed gems and its mode. */
export class Chat {
  readonly conversation: Conversation;
  private readonly mentions: MentionMenu;
  private readonly receipts: ReceiptLines;
  private readonly sends: SendWatcher;
  private readonly offer: Frame<"offer">;
  private proposals: Proposal[] = [];
  private prompt: { text: string; timer: ReturnType<typeof setTimeout> } | undefined;

  constructor(
    private readonly site: Site,
    private readonly review: Review,
  ) {
    const { layer, composer, signal } = review;
    const onChange = () => review.sync();
    this.receipts = new ReceiptLines(layer, onChange, signal);
    this.conversation = new Conversation(
      { onChange, onPrompt: (text) => this.awaitComposer(text), onReceipts: (all) => this.receipts.set(all) },
      signal,
    );
    const onMention = (picked?: boolean) => (picked ? this.conversation.refresh() : onChange());
    this.mentions = new MentionMenu(layer, composer, onMention, signal);
    this.offer = new Frame(layer, "offer", "A gem to keep", () => {
      if (this.offer.focused) composer.editor?.focus();
      this.proposals = [];
      onChange();
    });
    signal.addEventListener("abort", () => this.offer.remove());

    // Automatic mode listens first, so that a press it holds is not taken for a send.
    const wanted = () => this.conversation.mode === "automatic" && !review.decisions.accepted;
    holdSends(
      site,
      composer,
      { wanted, add: (over) => this.addUnattended(over), onRelease: () => this.release() },
      signal,
    );
    const onLeft = ({ inNewChat, temporary }: Outgoing) => {
      review.tracker.take("");
      if (inNewChat && !temporary) this.conversation.refresh("began");
    };
    const onSent = (message: Outgoing, element?: Element) => void this.report(message, element);
    this.sends = new SendWatcher(site, composer, () => review.decisions, { onLeft, onSent }, signal);
    review.extend = (theme) => this.sync(theme);
  }

  private sync(theme: Theme) {
    const { composer, panelOpen } = this.review;
    const messages = findMessages(this.site);
    this.sends.check();
    this.conversation.follow(messages.length > 0, this.sends.justPressed);
    this.receipts.sync(messages, theme);
    if (this.prompt && composer.editor) void this.fill(this.prompt.text);

    const { mode, revision } = this.conversation;
    const on = mode !== undefined && mode !== "off";
    if (panelOpen || composer.undoable) this.mentions.dismiss();
    const mentioning = this.mentions.sync(theme, on);
    if (this.proposals.length > 0 && composer.box && !mentioning && !panelOpen) {
      const { side, ...rect } = placeAtComposer(composer.box.getBoundingClientRect(), viewport(), OFFER_SIZE);
      this.offer.render({ theme, side, proposals: this.proposals });
      this.offer.show(rect);
    } else {
      this.offer.hide();
    }
    return { showControl: on, revision };
  }

  private async report(message: Outgoing, element: Element | undefined): Promise<void> {
    if (this.conversation.mode === "off" && message.gemIds.length + message.contexts.length === 0) return;
    const messages = findMessages(this.site);
    this.proposals = await this.conversation.report(
      message,
      element && messageKeys(messages)[messages.indexOf(element)],
    );
    this.review.sync();
  }

  private async addUnattended(signal: AbortSignal): Promise<boolean> {
    const { review } = this;
    const { text, history } = review.tracker.take(review.composer.text);
    const { decisions } = review;
    const params = { prompt: text, history, exclude: decisions.exclude, unattended: true };
    const reply = await call("enrich-prompt", params, { signal }).catch(() => undefined);
    if (!reply) {
      review.notify(UNCHANGED);
      return true;
    }
    const { gems, contexts, notices, prompt } = reply;
    Object.assign(decisions, { gemIds: gems.map(({ id }) => id), contexts });
    const refusal = await review.composer.insert(text, prompt);
    if (refusal === "damaged") review.offerCopy(text, refusal);
    else if (refusal) review.notify(REFUSED);
    else review.notify(notices.some(({ id }) => id) ? CUT : undefined);
    return refusal !== "damaged";
  }

  /** A message is held once at most, so a site that ignores a replayed press takes the user's next one. */
  private release(): void {
    const { decisions } = this.review;
    decisions.accepted = true;
    this.sends.expect();
    setTimeout(() => {
      if (this.review.decisions === decisions && this.sends.justPressed) this.review.notify(UNSENT);
    }, LEAVE_MS);
  }

  private awaitComposer(text: string): void {
    this.prompt = { text, timer: setTimeout(() => this.fill(text), COMPOSER_WAIT_MS) };
    this.review.sync();
  }

  /** Puts a prompt in the composer, ahead of any draft that the site has restored. */
  private async fill(prompt: string): Promise<void> {
    clearTimeout(this.prompt?.timer);
    this.prompt = undefined;
    const { composer } = this.review;
    const draft = composer.text;
    const text = draft.trim() === "" ? prompt : `${prompt}\n\n${draft}`;
    const refusal = await composer.insert(draft, text);
    if (refusal) this.review.offerCopy(text, refusal);
    else this.review.sync();
  }
}
