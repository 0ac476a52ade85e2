import type { FrameEvent, FrameName, FrameState, Handshake } from "../protocol/frames";
import { siteAt } from "../protocol/sites";
import type { Layer, Rect } from "./layer";
import { pass } from "./pass";

/** An extension page embedded in the web page, which can neither read it nor script it. It loads when first shown. */
export class Frame<Name extends FrameName> {
  private readonly iframe = document.createElement("iframe");
  private port: MessagePort | undefined;
  private state: FrameState<Name> | undefined;

  constructor(
    private readonly layer: Layer,
    name: Name,
    title: string,
    onEvent: (event: FrameEvent<Name>) => void,
  ) {
    const origin = `chrome-extension://${chrome.runtime.id}`;
    const path = `frames/${name}.html`;
    this.iframe.title = title;
    // Other sites get an address that changes with each session, which a cross-origin isolated page would refuse.
    this.iframe.src = siteAt(location.hostname) ? `${origin}/${path}` : chrome.runtime.getURL(path);
    // An iframe loads again whenever it is put back in the page.
    this.iframe.addEventListener("load", () => {
      const { port1, port2 } = new MessageChannel();
      this.port?.close();
      this.port = port1;
      port1.onmessage = (message: MessageEvent<FrameEvent<Name>>) => onEvent(message.data);
      this.iframe.contentWindow?.postMessage({ pass } satisfies Handshake, origin, [port2]);
      if (this.state) port1.postMessage(this.state);
    });
  }

  get shown(): boolean {
    return this.iframe.matches(":popover-open");
  }

  get focused(): boolean {
    return (this.iframe.getRootNode() as ShadowRoot).activeElement === this.iframe;
  }

  /** Sends the frame its state, if that has changed. */
  render(state: FrameState<Name>): void {
    if (JSON.stringify(state) === JSON.stringify(this.state)) return;
    this.state = state;
    this.port?.postMessage(state);
  }

  /** A page can measure a frame, so `rect` must never depend on what the library holds. */
  show(rect: Rect): void {
    this.layer.show(this.iframe, rect);
  }

  hide(): void {
    this.layer.hide(this.iframe);
  }

  focus(): void {
    this.iframe.focus();
  }

  remove(): void {
    this.port?.close();
    this.iframe.remove();
  }
}
