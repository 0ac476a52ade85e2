import { expect, test } from "vitest";
import { placeControl, placePanel } from "../../src/content/placement";

test("the control and the panel stay inside any window, wherever the composer is", () => {
  for (const viewport of [
    { width: 320, height: 300 },
    { width: 1400, height: 900 },
  ]) {
    for (const top of [-200, 0, 150, viewport.height - 60, viewport.height + 100]) {
      const control = placeControl({ left: 16, top, width: viewport.width, height: 60 }, viewport, true);
      for (const rect of [control, placePanel(control, viewport), placePanel(undefined, viewport)]) {
        expect(Math.min(rect.left, rect.top)).toBeGreaterThanOrEqual(0);
        expect(rect.left + rect.width).toBeLessThanOrEqual(viewport.width);
        expect(rect.top + rect.height).toBeLessThanOrEqual(viewport.height);
      }
    }
  }
});

test("the panel opens on the roomier side", () => {
  const sideAt = (top: number) =>
    placePanel({ left: 600, top, width: 60, height: 36 }, { width: 900, height: 900 }).side;
  expect([sideAt(100), sideAt(800)]).toEqual(["below", "above"]);
});
