import type { Theme } from "../protocol/frames";

const themes = new Map<string, Theme>();

/** Tells the page's theme, which can differ from the system's, by how light an element's text is. */
export function themeAround(element: Element): Theme {
  const { color } = getComputedStyle(element);
  const theme = themes.get(color) ?? (isLight(color) ? "dark" : "light");
  themes.set(color, theme);
  return theme;
}

/** Painting a pixel reads any colour syntax: oklch, color-mix and the rest. */
function isLight(color: string): boolean {
  const canvas = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!canvas) return false;
  canvas.fillStyle = color;
  canvas.fillRect(0, 0, 1, 1);
  const [red = 0, green = 0, blue = 0] = canvas.getImageData(0, 0, 1, 1).data;
  return 0.3 * red + 0.59 * green + 0.11 * blue > 140;
}
