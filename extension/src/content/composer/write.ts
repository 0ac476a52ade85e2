// Writes through execCommand, the one route that reaches ProseMirror's, Quill's and a textarea's own state
// exactly. It never pastes, since the sites turn a long paste into an attachment.
import type { Markup } from "../../protocol/sites/site";
import { type Edit, planEdits, sameText } from "./edit";
import { readRuns, readText } from "./read";

/** Time for an editor to take in a change, and to redraw if it refuses or trims it. */
const SETTLE_MS = 80;
/** execCommand lays the page out for each line: a thousand would freeze it for seconds. */
const MAX_TYPED_LINES = 20;

interface Manner {
  /** The attribute of a span that the editor does not escape as Markdown. */
  literal?: string;
  /** Allows many lines to go in at once. */
  inBulk?: boolean;
}

function select(editor: HTMLElement, { start, end }: Edit): void {
  editor.focus();
  if (editor instanceof HTMLTextAreaElement) {
    editor.setSelectionRange(start, end);
    return;
  }
  const { text, runs } = readRuns(editor);
  const pointAt = (offset: number): [Node, number] => {
    const run = runs.findLast((candidate) => candidate.start <= offset);
    if (!run) return [editor.firstElementChild ?? editor, 0];
    const inside = offset - run.start;
    if (inside > run.node.length && offset === text.length) return [editor, editor.childNodes.length];
    return [run.node, Math.min(inside, run.node.length)];
  };
  if (start === 0 && end === text.length) getSelection()?.selectAllChildren(editor);
  else getSelection()?.setBaseAndExtent(...pointAt(start), ...pointAt(end));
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

/** ProseMirror and Quill read new paragraphs into their state as they read typing. */
function paragraph(line: string, literal: string | undefined): HTMLElement {
  const block = document.createElement("p");
  const holder = literal && line ? block.appendChild(document.createElement("span")) : block;
  if (literal && line) holder.setAttribute(literal, "");
  holder.append(line || document.createElement("br"));
  return block;
}

/** Lexical undoes changes to its markup, and takes its orders from beforeinput, which execCommand does not fire. */
function orderLexical(editor: HTMLElement, insert: string): void {
  const dataTransfer = new DataTransfer();
  dataTransfer.setData("text/plain", insert);
  const inputType = insert === "" ? "deleteByCut" : "insertFromYank";
  editor.dispatchEvent(new InputEvent("beforeinput", { inputType, dataTransfer, bubbles: true, cancelable: true }));
}

export function applyEdit(editor: HTMLElement, edit: Edit, { literal, inBulk }: Manner): void {
  select(editor, edit);
  // execCommand writes wherever the focus is.
  if (!editor.matches(":focus")) return;
  if (editor.matches("[data-lexical-editor]")) {
    orderLexical(editor, edit.insert);
    return;
  }
  const lines = edit.insert.split("\n");
  const bulky = inBulk && lines.length > MAX_TYPED_LINES;
  const type = (text: string) => {
    if (text === "") return edit.start < edit.end && document.execCommand("delete");
    if (editor instanceof HTMLTextAreaElement) return document.execCommand("insertText", false, text);
    return literal ? typeLiteral(text, literal) : typeLines(text);
  };
  if (bulky && editor instanceof HTMLTextAreaElement && editor.maxLength < 0) {
    editor.setRangeText(edit.insert, edit.start, edit.end, "end");
  } else if (bulky && edit.start === 0 && editor.firstChild?.nodeName === "P") {
    type(lines.pop() ?? "");
    editor.prepend(...lines.map((line) => paragraph(line, literal)));
  } else {
    type(edit.insert);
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
 * Makes an editor hold `text` with the caret at its end, and reports whether reading it back agrees. It first
 * changes only what differs, and then tries typing over everything.
 */
export async function writeText(editor: HTMLElement, text: string, site: Markup): Promise<boolean> {
  const wanted = text.replace(/\r\n?/g, "\n");
  if (sameText(readText(editor), wanted)) return true;
  const literal = site.literal && editor.matches(site.literal.editor) ? site.literal.attribute : undefined;
  // A literal span is exact only when it replaces everything, which costs nothing if the draft is plain.
  const isPlain = literal && !editor.querySelector(`:not(p, br, [${literal}])`);
  for (const first of [true, false]) {
    const before = readText(editor);
    const edits = first && !isPlain ? planEdits(before, wanted) : [{ start: 0, end: before.length, insert: wanted }];
    for (const edit of edits) {
      applyEdit(editor, edit, { literal, inBulk: first });
      // Lets the editor take in each change. No key or click can come between.
      await Promise.resolve();
    }
    const end = readText(editor).length;
    select(editor, { start: end, end, insert: "" });
    editor.scrollTop = editor.scrollHeight;
    await settle();
    if (!editor.isConnected) return false;
    if (sameText(readText(editor), wanted)) return true;
    if (readText(editor) === before) return false;
  }
  return false;
}
