/** A node's children as they are drawn: through shadow roots, slots and frames of the same origin. */
export function drawnChildren(node: Node): Iterable<Node> {
  // Names are compared, since a frame's nodes are instances of that frame's classes.
  if (node.nodeName === "SLOT") {
    const assigned = (node as HTMLSlotElement).assignedNodes();
    if (assigned.length > 0) return assigned;
  }
  if (node.nodeName === "IFRAME" || node.nodeName === "FRAME") {
    return (node as HTMLIFrameElement).contentDocument?.body?.childNodes ?? [];
  }
  return ((node as Element).shadowRoot ?? node).childNodes;
}

/** Matches where the user types or chooses. Nothing inside is ever read. */
export const FIELDS = "input, textarea, select, datalist, output, [contenteditable]:not([contenteditable=false])";

const UNREAD = `${FIELDS}, script, style, noscript, template, link, meta, object, embed, canvas, svg, video, audio`;

/** Whether an element is content that the user can see, or unfold. */
export function isContent(element: Element): boolean {
  return !element.matches(UNREAD) && getComputedStyle(element).display !== "none";
}

export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;
export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
