// Everything we show in a web page lives in one closed shadow root, in the browser's top layer.

export interface Rect {
  left: number;
  top: number;
  width: number;
  height: number;
}

// From inside a shadow root, important rules outrank the page's own.
const STYLES = `
:host { all: initial !important; }
[popover] { position: fixed; inset: auto; margin: 0; padding: 0; border: 0; background: none; }
iframe { color-scheme: light; }
.notice {
  box-sizing: border-box; max-width: min(360px, 100vw - 16px); padding: 8px 8px 8px 12px; translate: -100% -100%;
  width: max-content; border-radius: 10px; background: #26252e; color: #f4f3f8; font: 13px/1.4 Inter, system-ui, sans-serif;
  box-shadow: 0 0 0 1px #ffffff24, 0 6px 20px #0004;
}
.notice:popover-open { display: flex; align-items: center; gap: 12px; }
.notice button { padding: 4px 10px; border: 0; border-radius: 6px; background: #ffffff1f; color: inherit; font: inherit; cursor: pointer; }
`;

export class Layer {
  // A plain div: a page that defines a custom element's name can reach that element's closed shadow root.
  readonly element = document.createElement("div");
  /** The modal dialog that holds the composer, if one does. Everything outside it is inert. */
  dialog: Element | null | undefined;
  private readonly root = this.element.attachShadow({ mode: "closed" });

  constructor() {
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLES);
    this.root.adoptedStyleSheets = [sheet];
  }

  /** Shows `child` at `rect`. It also puts the layer back in a page that has redrawn itself without it. */
  show(child: HTMLElement, rect: Partial<Rect>): void {
    child.popover = "manual";
    for (const [name, pixels] of Object.entries(rect)) child.style.setProperty(name, `${Math.round(pixels)}px`);
    if (child.parentNode !== this.root) this.root.append(child);
    const parent = this.dialog ?? document.body;
    if (this.element.parentNode !== parent) parent.append(this.element);
    child.togglePopover(true);
  }

  hide(child: HTMLElement): void {
    if (child.matches(":popover-open")) child.hidePopover();
  }
}
