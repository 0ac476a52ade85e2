// Writes through execCommand, the one route that reaches ProseMirror's, Quill's and a textarea's own state
// exactly, and that leaves the browser's undo working.
import type { Site } from "../../protocol/sites/site";
import { type Edit, planEdit, sameText } from "./edit";
import { readRuns, readText } from "./read";

/** Time for an editor to take in a change, and to redraw if it refuses or trims it. */
const SETTLE_MS = 80;

function selectFrom(editor: HTMLElement, start: number): void {
  editor.focus();
  if (editor instanceof HTMLTextAreaElement) {
    editor.setSelectionRange(start, editor.value.length);
    return;
  }
  const selection = getSelection();
  const { text, runs } = readRuns(editor);
  const run = runs.findLast((candidate) => candidate.start < start);
  if (!run) {
    selection?.selectAllChildren(editor);
    return;
  }
  const offset = Math.min(start - run.start, run.node.length);
  if (start === text.length) selection?.collapse(run.node, offset);
  else selection?.setBaseAndExtent(run.node, offset, editor, editor.childNodes.length);
}

/** Gemini drops newlines given to insertText. Nothing may be awaited between lines, or a bare break can send. */
function typeLines(text: string): void {
  text.split("\n").forEach((line, index) => {
    if (index > 0) document.execCommand("insertParagraph");
    if (line !== "") document.execCommand("insertText", false, line);
  });
}

function typeLiteral(text: string, attribute: string): void {
  const [, breaks = "", rest = ""] = /^(\n*)(.*)$/s.exec(text) ?? [];
  typeLines(breaks);
  const escaped = rest.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll("\n", "<br>");
  document.execCommand("insertHTML", false, `<span ${attribute}="">${escaped}</span>`);
}

function apply(editor: HTMLElement, { start, insert }: Edit, literalAttribute: string | undefined): void {
  const removes = start < readText(editor).length;
  selectFrom(editor, start);
  // execCommand writes wherever the focus is.
  if (!editor.matches(":focus")) return;
  if (insert === "") {
    if (removes) document.execCommand("delete");
  } else if (editor instanceof HTMLTextAreaElement) {
    document.execCommand("insertText", false, insert);
  } else if (literalAttribute) {
    typeLiteral(insert, literalAttribute);
  } else {
    typeLines(insert);
  }
  // Some layouts keep Send disabled until they see this.
  editor.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
}

/** A key or a click ends the wait before the page acts on it, so a quick Enter is not taken for a failed write. */
async function settle(): Promise<void> {
  const over = new AbortController();
  await new Promise((resolve) => {
    setTimeout(resolve, SETTLE_MS);
    for (const type of ["keydown", "pointerdown"])
      addEventListener(type, resolve, { capture: true, signal: over.signal });
  });
  over.abort();
}

/**
 * Makes an editor hold `text`, and reports whether reading it back agrees. It first changes only what differs,
 * which keeps the formatting of the user's own lines, and then tries replacing everything.
 */
export async function writeText(editor: HTMLElement, text: string, site: Site): Promise<boolean> {
  const wanted = text.replace(/\r\n?/g, "\n");
  if (sameText(readText(editor), wanted)) return true;
  const attribute = site.literal && editor.matches(site.literal.editor) ? site.literal.attribute : undefined;
  const whole = { start: 0, insert: wanted };
  const least = planEdit(readText(editor), wanted);
  // A literal span is exact only when it replaces everything, which costs nothing if the draft is plain.
  const replaceAll = least.start === 0 || (attribute && !editor.querySelector(`:not(p, br, [${attribute}])`));
  for (const edit of replaceAll ? [whole] : [least, whole]) {
    const before = readText(editor);
    apply(editor, edit, attribute);
    await settle();
    if (!editor.isConnected) return false;
    if (sameText(readText(editor), wanted)) return true;
    if (readText(editor) === before) return false;
  }
  return false;
}
