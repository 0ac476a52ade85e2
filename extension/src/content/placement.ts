import type { Side } from "../protocol/frames";
import type { Rect } from "./layer";

/** Sizes include the transparent margin that holds each frame's shadow and focus ring. */
const CONTROL = { width: 60, undoableWidth: 156, height: 36 };
const PANEL = { width: 588, height: 620, minHeight: 320, margin: 20 };
const NARROW_PADDING = 12;

interface Size {
  width: number;
  height: number;
}

const clamp = (value: number, low: number, high: number) => Math.max(low, Math.min(value, high));

/** Puts the control above the right end of the composer's box, clear of the site's own buttons. */
export function placeControl(box: Rect, viewport: Size, undoable: boolean): Rect {
  const width = undoable ? CONTROL.undoableWidth : CONTROL.width;
  return {
    left: clamp(box.left + box.width - width - 8, 0, viewport.width - width),
    top: clamp(box.top - CONTROL.height - 2, 0, viewport.height - CONTROL.height),
    width,
    height: CONTROL.height,
  };
}

/** Puts a panel on the roomier side of what opened it, right edges in line, or else mid-window. */
export function placePanel(control: Rect | undefined, viewport: Size, size: Size = PANEL): Rect & { side: Side } {
  const width = Math.min(size.width, viewport.width);
  const fit = (room: number) => Math.min(Math.max(room, PANEL.minHeight), size.height, viewport.height);
  if (!control) {
    const height = fit(viewport.height);
    return { left: (viewport.width - width) / 2, top: (viewport.height - height) / 2, width, height, side: "below" };
  }
  const bottom = control.top + control.height;
  const side = control.top >= viewport.height - bottom ? "above" : "below";
  const height = fit(side === "above" ? control.top : viewport.height - bottom);
  return {
    left: clamp(control.left + control.width + PANEL.margin - width, 0, viewport.width - width),
    top: clamp(side === "above" ? control.top - height : bottom, 0, viewport.height - height),
    width,
    height,
    side,
  };
}

/** Puts a card on the roomier side of the composer's box, left edges in line. */
export function placeAtComposer(box: Rect, viewport: Size, size: Size): Rect & { side: Side } {
  const width = size.width - PANEL.margin - NARROW_PADDING;
  return placePanel({ left: box.left, top: box.top, width, height: box.height }, viewport, size);
}

export function viewport(): Size {
  return { width: innerWidth, height: innerHeight };
}
