import type { ImportCounts, ImportReason } from "../../protocol/generated";

const EXAMPLES = 3;

export const nothingYet: ImportCounts = { imported: 0, skipped: 0, failed: 0, present: 0, reasons: [] };

/** Adds up two counts, and joins the reasons that they share. */
export function addCounts(a: ImportCounts, b: ImportCounts): ImportCounts {
  const reasons = new Map<string, ImportReason>();
  for (const next of [...a.reasons, ...b.reasons]) {
    const key = `${next.failed} ${next.reason}`;
    const known = reasons.get(key);
    const examples = [...(known?.examples ?? []), ...next.examples].slice(0, EXAMPLES);
    reasons.set(key, { ...next, count: next.count + (known?.count ?? 0), examples });
  }
  return {
    imported: a.imported + b.imported,
    skipped: a.skipped + b.skipped,
    failed: a.failed + b.failed,
    present: a.present + b.present,
    forgotten: (a.forgotten ?? 0) + (b.forgotten ?? 0),
    reasons: [...reasons.values()],
  };
}

/** Counts items that were left out for one reason. */
export function leftOut(outcome: "skipped" | "failed", reason: string, items: string[]): ImportCounts {
  if (items.length === 0) return nothingYet;
  const explained = { failed: outcome === "failed", reason, count: items.length, examples: items.slice(0, EXAMPLES) };
  return { ...nothingYet, [outcome]: items.length, reasons: [explained] };
}
