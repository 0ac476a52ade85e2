import type { Refusal } from "../../protocol/frames";
import type { Markup } from "../../protocol/sites/site";
import type { Edit } from "./edit";
import { findBox, findComposer, findFocusedEditor, isUsable } from "./find";
import { readText } from "./read";
import { applyEdit, writeText } from "./write";

/** The message box of a chat page, followed across remounts and route changes. */
export class Composer {
  editor: HTMLElement | undefined;
  box: HTMLElement | undefined;
  /** While true, the text is neither the user's nor ours yet. */
  writing = false;
  /** An editor that the user chose with the shortcut. It stands in for the site's selectors while it lasts. */
  private adopted: HTMLElement | undefined;
  private lastInsertion: { before: string; after: string } | undefined;

  constructor(private readonly site: Markup) {}

  get text(): string {
    return this.editor ? readText(this.editor) : "";
  }

  /** Undo is offered only while it cannot take any of the user's later words with it. */
  get undoable(): boolean {
    return this.lastInsertion?.after === this.text;
  }

  /** Looks at the page again. */
  refresh(): void {
    const matched = findComposer(this.site);
    if (!isUsable(this.adopted) || matched?.matches(":focus")) this.adopted = undefined;
    const editor = this.adopted ?? matched;
    if (editor === this.editor) return;
    this.editor = editor;
    this.box = editor && findBox(editor);
  }

  adoptFocusedEditor(): void {
    this.adopted = findFocusedEditor() ?? this.adopted;
  }

  /** Puts `prompt` in place of `draft`, or says why not. A failed attempt puts the draft back. */
  async insert(draft: string, prompt: string): Promise<Refusal | undefined> {
    this.refresh();
    const { editor } = this;
    if (!editor) return "rejected";
    if (this.text !== draft) return "changed";
    const before = (this.undoable && this.lastInsertion?.before) || draft;
    if (await this.write(editor, prompt)) {
      const after = readText(editor);
      this.lastInsertion = after === before ? undefined : { before, after };
      return undefined;
    }
    return (await this.write(editor, draft)) ? "rejected" : "damaged";
  }

  /** Restores the user's own draft, and reports whether that worked. The editor's undo can erase their words too. */
  async undo(): Promise<boolean> {
    if (!this.editor || !this.lastInsertion || !this.undoable) return false;
    return this.write(this.editor, this.lastInsertion.before);
  }

  /** Types over a part of one line, as the user would. */
  type(edit: Edit): void {
    if (this.editor) applyEdit(this.editor, edit, {});
  }

  private async write(editor: HTMLElement, text: string): Promise<boolean> {
    this.writing = true;
    try {
      return await writeText(editor, text, this.site);
    } finally {
      this.writing = false;
    }
  }
}
