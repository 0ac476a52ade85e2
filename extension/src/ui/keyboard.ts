import { useLayoutEffect } from "preact/hooks";

/** Handles keys pressed anywhere in the document, except those that belong to an input method. */
export function useKey(handle: (event: KeyboardEvent) => void): void {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => event.isComposing || handle(event);
    addEventListener("keydown", listener);
    return () => removeEventListener("keydown", listener);
  });
}

export function isTyping({ target }: KeyboardEvent): boolean {
  return target instanceof Element && target.matches("input:not([type=checkbox]), textarea, select");
}

/** On the up and down arrows, moves the focus to `target` in the neighbouring row. */
export function moveBetweenRows(event: KeyboardEvent, rowSelector: string, target: string): void {
  if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
  const rows = [...document.querySelectorAll(rowSelector)];
  const current = rows.findIndex((row) => row.contains(document.activeElement));
  const next = rows[event.key === "ArrowDown" ? current + 1 : current - 1];
  if (!next) return;
  event.preventDefault();
  next.querySelector<HTMLElement>(target)?.focus();
}
