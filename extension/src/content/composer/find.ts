import type { Markup, Site } from "../../protocol/sites/site";

const MAX_BOX_DEPTH = 10;

/** Whether the user can see the element and type in it. Inputs never count, so neither do password fields. */
export function isUsable(element: Element | null | undefined): element is HTMLElement {
  const editable =
    element instanceof HTMLTextAreaElement
      ? !element.disabled && !element.readOnly
      : element instanceof HTMLElement && element.isContentEditable;
  if (!element || !editable || !element.checkVisibility({ visibilityProperty: true })) return false;
  const { width, height } = element.getBoundingClientRect();
  return width > 1 && height > 1;
}

/** Finds the site's composer. Sites leave hidden ones in the page, and those often match first. */
export function findComposer(site: Markup): HTMLElement | undefined {
  const matches = site.composers.flatMap((selector) => [...document.querySelectorAll(selector)]).filter(isUsable);
  return matches.find((match) => match === document.activeElement) ?? matches[0];
}

export function findFocusedEditor(): HTMLElement | undefined {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  return isUsable(focused) ? focused : undefined;
}

/** Finds the rounded box that is drawn around an editor and its buttons, by its looks, which outlast its markup. */
export function findBox(editor: HTMLElement): HTMLElement {
  const tallest = editor.offsetHeight + 240;
  let box: HTMLElement | null = editor;
  for (let depth = 0; box && depth < MAX_BOX_DEPTH && box.offsetHeight <= tallest; depth++) {
    if (Number.parseFloat(getComputedStyle(box).borderTopRightRadius) >= 8) return box;
    box = box.parentElement;
  }
  return editor;
}

/** Finds the send button, if it can be pressed now. */
export function findSendButton(site: Site): HTMLElement | undefined {
  return site.sendButtons
    .flatMap((selector) => [...document.querySelectorAll<HTMLElement>(selector)])
    .find((button) => button.checkVisibility() && !button.matches(":disabled, [aria-disabled=true]"));
}

/** Whether one of the site's own menus is open, such as its list for @ or /. The keys belong to it then. */
export function siteMenuIsOpen(editor: HTMLElement): boolean {
  if (editor.ariaExpanded === "true") return true;
  const around = editor.getBoundingClientRect();
  return [...document.querySelectorAll("[role=listbox], [role=menu]")].some((menu) => {
    // A sidebar can have one of these roles, but is never in line with the composer.
    const { left, right, height } = menu.getBoundingClientRect();
    return (
      height > 0 && left < around.right && right > around.left && menu.checkVisibility({ visibilityProperty: true })
    );
  });
}
