import type { Source } from "../../protocol/generated";
import { kindNames } from "../source-wording";

export const titleOf = ({ title, url }: Source) => title || url;

/** A source's site and the day it was saved. */
export function Provenance({ source: { site, kind, savedAt } }: { source: Source }) {
  const saved = new Date(savedAt);
  const year = saved.getFullYear() === new Date().getFullYear() ? undefined : "numeric";

  const day = saved.toLocaleDateString("en", { year, month: "short", day: "numeric" });
  return (
    <span class="provenance soft">{[site, kind !== "page" && kindNames[kind], day].filter(Boolean).join(" · ")}</span>
  );
}
