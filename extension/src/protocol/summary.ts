import type { Piece, Receipt } from "./generated";
import { siteAt } from "./sites";

const counted = (amount: number, noun: string) => (amount ? `${amount} ${noun}${amount === 1 ? "" : "s"}` : "");

/** "2 documents, 3 gems". Several pieces of one source are one document. */
export function summariseAdditions({ contexts, gems }: { contexts: Piece[]; gems: unknown[] }): string {
  const documents = new Set(contexts.map(({ contextId }) => contextId)).size;
  return [counted(documents, "document"), counted(gems.length, "gem")].filter(Boolean).join(", ");
}

/** "2 documents, 3 gems, ~1,200 tokens". */
export function summariseReceipt(receipt: Receipt): string {
  const tokens = receipt.tokens.toLocaleString("en", { maximumSignificantDigits: 2 });
  return `${summariseAdditions(receipt)}, ~${tokens} tokens`;
}

/** Where `chat.add` put something, given the site in its reply. */
export function describeAdded(what: "Source" | "Passage" | "Selection", site: string | undefined): string {
  return site ? `${what} added to ${siteAt(site)?.name ?? site}` : `${what} kept for your next chat`;
}
