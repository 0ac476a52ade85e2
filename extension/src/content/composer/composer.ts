import type { Refusal } from "../../protocol/frames";
import type { Site } from "../../protocol/sites/site";
import { findBox, findComposer, findFocusedEditor, isUsable } from "./find";
import { readText } from "./read";
import { writeText } from "./write";

/** The message box of a chat page, followed across remounts and route changes. */
export class Composer {
  editor: HTMLElement | undefined;
  box: HTMLElement | undefined;
  /** An editor that the user chose with the shortcut. It stands in for the site's selectors while it lasts. */
  private adopted: HTMLElement | undefined;
  private lastInsertion: { before: string; after: string } | undefined;

  constructor(private readonly site: Site) {}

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
    if (await writeText(editor, prompt, this.site)) {
      const after = readText(editor);
      this.lastInsertion = after === before ? undefined : { before, after };
      return undefined;
    }
    return (await writeText(editor, draft, this.site)) ? "rejected" : "damaged";
  }

  /** Restores the user's own draft, and reports whether that worked. The editor's undo can erase their words too. */
  async undo(): Promise<boolean> {
    if (!this.editor || !this.lastInsertion || !this.undoable) return false;
    return writeText(this.editor, this.lastInsertion.before, this.site);
  }
}
