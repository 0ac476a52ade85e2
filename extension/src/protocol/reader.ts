// What the worker asks of the reader, a script that it puts into a page only when that page is to be read.
import type { FailureFields } from "./failure";
import type { IndexParams, Quote } from "./generated";

export type PageKind = "page" | "pdf" | "conversation";

/** What can be told about a page without reading its text. */
export interface PageFacts {
  kind: PageKind;
  /** Why it is read only when the user says so. */
  private?: string;
  hasSelection: boolean;
  /** Grows when the page changes. */
  revision: number;
}

/** A page's text, or the size of a file whose bytes the reader now holds. */
export type PageContent = Pick<IndexParams, "url" | "title" | "html" | "text" | "batches" | "kind"> & {
  fileSize?: number;
};

export interface Reader {
  facts(): PageFacts;
  /** The address under which the page is saved. */
  address(): string;
  /** With `unasked`, the address that was cleared for reading: a page that has left it, or is private, is refused. */
  content(unasked: string | null): Promise<PageContent>;
  selection(): Quote | null;
  /** Bytes of the held file, in base64. The file is let go after its last part. */
  part(start: number, end: number): Promise<string>;
}

export type ReaderAnswer = { value: unknown } | { failure: FailureFields };

/** The reader's way in, on the global object of the extension's isolated world, which the page cannot see. */
export interface ReaderGlobal {
  askReader?(method: keyof Reader, args: unknown[]): Promise<ReaderAnswer>;
}
