import type { PanelState } from "../protocol/frames";
import type { Rect } from "./layer";

/** Sizes include the transparent margin that holds each frame's shadow and focus ring. */
const CONTROL = { width: 60, undoableWidth: 156, height: 36 };
const PANEL = { width: 588, height: 620, minHeight: 320, margin: 20 };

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

/** Puts the panel on the roomier side of the control, or mid-window when there is no control. */
export function placePanel(control: Rect | undefined, viewport: Size): Rect & Pick<PanelState, "side"> {
  const width = Math.min(PANEL.width, viewport.width);
  const fit = (room: number) => Math.min(clamp(room, PANEL.minHeight, PANEL.height), viewport.height);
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
