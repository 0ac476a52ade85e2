import type { Layer } from "./layer";

/** Shows a message with its bottom right corner at a point. It needs no frame, so it outlives the extension. */
export function showNotice(layer: Layer, text: string, corner: { left: number; top: number }): HTMLElement {
  const notice = document.createElement("div");
  notice.className = "notice";
  notice.role = "alert";
  const dismiss = document.createElement("button");
  dismiss.textContent = "Dismiss";
  dismiss.addEventListener("click", () => notice.remove());
  notice.append(text, dismiss);
  layer.show(notice, corner);
  return notice;
}
