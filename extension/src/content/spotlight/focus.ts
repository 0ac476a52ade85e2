/** The focused element, inside open shadow roots and the page's own frames. Another site's frame cannot be entered. */
function focusedIn(root: DocumentOrShadowRoot): Element | null {
  const element = root.activeElement;
  const inner = element?.shadowRoot ?? (element as HTMLIFrameElement | null)?.contentDocument;
  return (inner && focusedIn(inner)) ?? element;
}

/** Takes the focus from the page, and returns a way to give it back. A dialog's own would lose the caret. */
export function borrowFocus(): () => void {
  const element = focusedIn(document) as HTMLElement | null;
  // A field keeps its own selection, and one in a shadow root cannot be read from outside.
  const readable = element?.getRootNode() === element?.ownerDocument && !element?.matches("input, textarea, iframe");
  const selection = readable ? element?.ownerDocument.getSelection() : undefined;
  const range = selection?.rangeCount ? selection.getRangeAt(0).cloneRange() : undefined;
  element?.blur();
  return () => {
    (element?.ownerDocument.defaultView ?? window).focus();
    element?.focus({ preventScroll: true });
    if (!range) return;
    selection?.removeAllRanges();
    selection?.addRange(range);
  };
}
