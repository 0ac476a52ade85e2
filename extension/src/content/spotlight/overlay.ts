import type { FrameEvent, FrameState, Handshake } from "../../protocol/frames";
import { SPOTLIGHT_FRAME } from "../../protocol/spotlight";
import { pass } from "../pass";
import { borrowFocus } from "./focus";

/** How long a loaded frame may stay silent before it counts as blocked by the page's policy. */
const SILENCE_MS = 3000;

// The frame fills the window whatever it shows, so a page learns nothing by measuring it.
const STYLES = `
:host { all: initial !important; }
dialog { width: 100vw; height: 100vh; max-width: none; max-height: none; margin: 0; padding: 0; border: 0; overflow: hidden; background: none; }
dialog::backdrop { background: #0c0b1459; }
iframe { display: block; width: 100%; height: 100%; border: 0; color-scheme: light; }
input:not([hidden]) + iframe { opacity: 0; }
input { position: absolute; opacity: 0; pointer-events: none; }
`;

/** The spotlight's frame in a modal dialog, which shows above the page's own dialogs and makes the page inert. */
export class Overlay {
  private readonly element = document.createElement("div");
  private readonly dialog = document.createElement("dialog");
  private readonly iframe = document.createElement("iframe");
  /** Catches what is typed while the frame first loads. */
  private readonly typeAhead = document.createElement("input");
  private readonly dark = matchMedia("(prefers-color-scheme: dark)");
  private port: MessagePort | undefined;
  private loaded = Promise.withResolvers<boolean>();
  private returnFocus = () => {};

  constructor() {
    const root = this.element.attachShadow({ mode: "closed" });
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    root.adoptedStyleSheets = [sheet];
    this.dialog.ariaLabel = this.iframe.title = this.typeAhead.ariaLabel = "Backstory";
    this.iframe.src = chrome.runtime.getURL(SPOTLIGHT_FRAME);
    // Otherwise a page that sends Cross-Origin-Embedder-Policy would refuse the frame.
    this.iframe.toggleAttribute("credentialless", true);
    this.dialog.append(this.typeAhead, this.iframe);
    root.append(this.dialog);

    this.iframe.addEventListener("load", () => this.connect());
    this.dialog.addEventListener("cancel", () => this.close());
    this.dark.addEventListener("change", () => this.render());
    addEventListener("pagehide", ({ isTrusted }) => isTrusted && this.close());
    // Keys typed ahead are not the page's shortcuts.
    for (const type of ["keydown", "keypress", "keyup"]) {
      this.typeAhead.addEventListener(type, (event) => event.stopPropagation());
    }
  }

  get isOpen(): boolean {
    return this.dialog.matches(":modal");
  }

  /** Resolves to false, with the page as it was, if the frame cannot load here. */
  async open(): Promise<boolean> {
    if (!this.element.isConnected) {
      this.loaded = Promise.withResolvers();
      this.typeAhead.hidden = false;
      this.dialog.close();
      document.documentElement.append(this.element);
    }
    this.returnFocus = borrowFocus();
    this.dialog.showModal();
    if (!(await this.loaded.promise)) {
      this.close();
      return false;
    }
    if (this.isOpen && !this.typeAhead.hidden) this.iframe.focus();
    this.typeAhead.hidden = true;
    this.render(this.typeAhead.value);
    this.typeAhead.value = "";
    return true;
  }

  /** The frame stays loaded, to reopen at once. */
  close(): void {
    if (!this.isOpen) return;
    // Left focused while hidden, the browser would blur it later, and take the focus from any other frame with it.
    this.iframe.blur();
    this.dialog.close();
    this.returnFocus();
    this.render();
  }

  private connect(): void {
    const { port1, port2 } = new MessageChannel();
    const silence = setTimeout(this.loaded.resolve, SILENCE_MS, false);
    this.port?.close();
    this.port = port1;
    port1.onmessage = ({ data }: MessageEvent<FrameEvent<"spotlight">>) => {
      clearTimeout(silence);
      if (data.type === "ready") this.loaded.resolve(true);
      else this.close();
    };
    // The frame's address has an id that changes with each session, but its origin is the extension's.
    const origin = `chrome-extension://${chrome.runtime.id}`;
    this.iframe.contentWindow?.postMessage({ pass } satisfies Handshake, origin, [port2]);
    this.render();
  }

  private render(typed = ""): void {
    const theme = this.dark.matches ? "dark" : "light";
    const open = this.isOpen && this.typeAhead.hidden === true;
    this.port?.postMessage({ theme, open, typed } satisfies FrameState<"spotlight">);
  }
}
