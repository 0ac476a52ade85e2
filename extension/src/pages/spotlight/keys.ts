const mac = navigator.platform.startsWith("Mac");

/** How each combination is written on this computer. */
export const hints = {
  research: mac ? "⌘ ↵" : "Ctrl ↵",
  addSource: mac ? "⌥ ↵" : "Alt ↵",
  addPassage: mac ? "⇧ ↵" : "Shift ↵",
};

/** True for a key that an input method is using. Some send the Enter that confirms a word after the word is done. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

/** True for a key pressed on a button or a filter. Any other belongs to the search box. */
export const isOnControl = ({ target }: KeyboardEvent) => target instanceof Element && target.matches("button, select");

/** Keeps Tab inside the document, since a frame would pass the focus on to the browser. */
export function wrapTab(event: KeyboardEvent): void {
  const stops = [...document.querySelectorAll<HTMLElement>("input, select, button, [tabindex]")].filter(
    (element) => element.tabIndex >= 0 && element.checkVisibility(),
  );
  const [from, to] = event.shiftKey ? [stops[0], stops.at(-1)] : [stops.at(-1), stops[0]];
  if (document.activeElement !== from) return;
  event.preventDefault();
  to?.focus();
}
