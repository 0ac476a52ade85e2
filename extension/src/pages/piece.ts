import type { ContextType, Piece } from "../protocol/generated";
import type { IconName } from "../ui/icon";
import { formatPages } from "./page-numbers";

const kinds: Record<ContextType, [label: string, icon: IconName]> = {
  fullDocument: ["Whole document", "file"],
  pageRange: ["Pages", "file"],
  textSelection: ["Selection", "quote"],
  semanticChunk: ["Passage", "quote"],
  reference: ["Mentioned", "file"],
};

export const iconOf = ({ type }: Piece) => kinds[type][1];

/** "Pages 3–4", "Selection, page 2". */
export function describePiece({ type, pages = [] }: Piece): string {
  const [label] = kinds[type];
  if (pages.length === 0) return label;
  const numbers = `${pages.length === 1 ? "" : "s"} ${formatPages(pages)}`;
  return type === "pageRange" ? `Page${numbers}` : `${label}, page${numbers}`;
}

/** Only what names the piece, without a context's text. */
export function pieceOf({ contextId, type, pages, chunkId, selectionId }: Piece): Piece {
  return { contextId, type, pages, chunkId, selectionId };
}
