import "./stage.css";
import type { ComponentChildren } from "preact";
import type { Side } from "../../protocol/frames";

/**
 * Fills a frame, and holds a card against the side that faces its anchor. The frame is larger than the card, and
 * its size fixed, so that measuring it tells the page nothing. A press on the empty part closes it.
 */
export function Stage({ side, onClose, children }: { side: Side; onClose(): void; children: ComponentChildren }) {
  return (
    <main class="stage" data-side={side} onPointerDown={(event) => event.target === event.currentTarget && onClose()}>
      {children}
    </main>
  );
}
