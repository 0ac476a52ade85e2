import type { Quote } from "../../protocol/generated";
import { FIELDS, isContent, isElement, isText } from "./tree";

const AROUND = 60;

function selectedRange(): Range | undefined {
  const selection = getSelection();
  // Text selected in a field is a form value.
  if (!selection?.rangeCount || selection.type !== "Range" || document.activeElement?.matches(FIELDS)) return undefined;
  return selection.getRangeAt(0);
}

export const hasSelection = () => selectedRange() !== undefined;

/** The selected text, with the words on either side, which tell it from a repeat. */
export function readSelection(): Quote | null {
  const range = selectedRange();
  if (!range) return null;
  let [prefix, text, suffix] = ["", "", ""];
  let passed = false;
  let holdsField = false;
  const visit = (node: Node) => {
    if (suffix.trim().length > 4 * AROUND) return;
    if (isElement(node)) {
      if (isContent(node)) node.childNodes.forEach(visit);
      else holdsField ||= node.matches(FIELDS) && range.intersectsNode(node);
    } else if (isText(node) && range.intersectsNode(node)) {
      const start = node === range.startContainer ? range.startOffset : 0;
      const end = node === range.endContainer ? range.endOffset : node.length;
      prefix += node.data.slice(0, start);
      text += ` ${node.data.slice(start, end)}`;
      suffix += node.data.slice(end);
      passed = true;
    } else if (isText(node) && passed) suffix += node.data;
    else if (isText(node)) prefix = (prefix + node.data).replace(/\s+/g, " ").slice(-AROUND);
  };
  visit(document.body);
  // The browser's own text has the right line breaks, but includes an editor that lies within the selection.
  text = (holdsField ? text.replace(/\s+/g, " ") : String(getSelection())).trim();
  if (text === "") return null;
  const oneLine = (words: string) => words.replace(/\s+/g, " ");
  return {
    text,
    prefix: oneLine(prefix).slice(-AROUND).toWellFormed(),
    suffix: oneLine(suffix).slice(0, AROUND).toWellFormed(),
  };
}
