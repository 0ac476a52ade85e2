import type { Source, SourceKind } from "../protocol/generated";
import { day } from "../ui/wording";

export const kindNames: Record<SourceKind, string> = {
  page: "Page",
  pdf: "PDF",
  conversation: "Conversation",
  selection: "Selection",
  file: "File",
  bookmark: "Bookmark",
};

const relative = new Intl.RelativeTimeFormat("en", { numeric: "auto" });

/** Follows the word "saved": "just now", "3 hours ago", "on Mar 4, 2026". */
export function savedWhen({ savedAt }: Pick<Source, "savedAt">): string {
  const minutes = Math.floor((Date.now() - Date.parse(savedAt)) / 60_000);
  if (minutes < 1) return "just now";
  if (minutes < 60) return relative.format(-minutes, "minute");
  if (minutes < 24 * 60) return relative.format(-Math.floor(minutes / 60), "hour");
  return `on ${day(savedAt)}`;
}
