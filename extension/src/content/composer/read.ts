import { splitPrompt } from "../../protocol/prompt-parts";
import type { Markup } from "../../protocol/sites/site";

const BLOCK = /^(P|DIV|LI|UL|OL|PRE|BLOCKQUOTE|H[1-6]|TABLE|TR)$/;
const MAX_HISTORY = 6;
const MAX_HISTORY_LENGTH = 4000;

/** A text node, and where its text starts in the whole. */
export interface Run {
  node: Text;
  start: number;
}

/** Reads an element as lines. innerText multiplies the newlines between blocks, and textContent drops them. */
export function readRuns(root: Element): { text: string; runs: Run[] } {
  const runs: Run[] = [];
  let text = "";
  let started = false;
  let lineEnded = false;
  const append = (more: string) => {
    text += lineEnded ? `\n${more}` : more;
    started = true;
    lineEnded = false;
  };
  const visit = (node: Node) => {
    if (node instanceof Text) {
      if (node.data === "") return;
      append(node.data);
      runs.push({ node, start: text.length - node.length });
    } else if (node.nodeName === "BR") {
      // A break at the end of a block only holds an empty line open, so it ends the line as the block does.
      append("");
      lineEnded = true;
    } else {
      const isBlock = BLOCK.test(node.nodeName);
      if (isBlock) lineEnded = started;
      node.childNodes.forEach(visit);
      if (isBlock) lineEnded = started;
    }
  };
  root.childNodes.forEach(visit);
  return { text, runs };
}

export function readText(element: Element): string {
  return element instanceof HTMLTextAreaElement ? element.value : readRuns(element).text;
}

/** Where the caret is in an editor's text. Undefined if text is selected, or the caret is on an empty line. */
export function readCaret(editor: HTMLElement): number | undefined {
  if (editor instanceof HTMLTextAreaElement) {
    return editor.selectionStart === editor.selectionEnd ? editor.selectionEnd : undefined;
  }
  const selection = getSelection();
  const run = readRuns(editor).runs.find(({ node }) => node === selection?.focusNode);
  return run && selection?.isCollapsed ? run.start + selection.focusOffset : undefined;
}

/** Finds the user's messages in this conversation, oldest first. */
export function findMessages(site: Markup): Element[] {
  for (const selector of site.userMessages) {
    const messages = [...document.querySelectorAll(selector)].filter((message) => message.checkVisibility());
    if (messages.length > 0) return messages;
  }
  return [];
}

/** Reads the user's own words in their latest messages, oldest first. */
export function readHistory(site: Markup): string[] {
  return findMessages(site)
    .slice(-MAX_HISTORY)
    .map((message) => splitPrompt(readText(message)).words.trim().slice(0, MAX_HISTORY_LENGTH));
}
