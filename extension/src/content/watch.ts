const THROTTLE_MS = 100;

/** Calls `onChange`, at most ten times a second, whenever the composer may have changed, moved or gone. */
export function watchPage(onChange: () => void, signal: AbortSignal): void {
  let scheduled = false;
  const schedule = () => {
    if (scheduled) return;
    scheduled = true;
    setTimeout(() => {
      scheduled = false;
      if (!signal.aborted && !document.hidden) onChange();
    }, THROTTLE_MS);
  };
  // Rich editors paste, undo and clear without an input event.
  const observer = new MutationObserver(schedule);
  observer.observe(document.documentElement, {
    subtree: true,
    childList: true,
    characterData: true,
    attributeFilter: ["class", "style", "hidden", "contenteditable", "data-theme", "data-mode"],
  });
  signal.addEventListener("abort", () => observer.disconnect());
  const events = [
    "input",
    "compositionend",
    "focusin",
    "selectionchange",
    "popstate",
    "resize",
    "scroll",
    "transitionend",
    "visibilitychange",
  ];
  for (const type of events) addEventListener(type, schedule, { capture: true, passive: true, signal });
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", schedule, { signal });
  schedule();
}
