import type { Call } from "../../protocol/call";
import type { Gem, Passage, Range, Source } from "../../protocol/generated";
import { hostFilters, type SourceFilter } from "../source-filter";
import { matchGem } from "./gem-match";

const SOURCES = 20;
const GEMS = 30;
/** More would push the sources out of sight. */
const GEMS_BESIDE_SOURCES = 3;

export type Result = { id: string } & ({ source: Source; passage?: Passage } | { gem: Gem; highlights: Range[] });

export interface Results {
  /** What these are the results for. Empty for the recent sources. */
  query: string;
  /** Sources, then gems. */
  rows: Result[];
}

export async function findResults(
  call: Call,
  query: string,
  filter: SourceFilter,
  signal: AbortSignal,
): Promise<Results> {
  const filters = hostFilters(filter);

  const findSources = async (): Promise<Result[]> => {
    if (filter.kind === "gem") return [];
    if (!query) {
      const { sources } = await call("sources.list", { filters, limit: SOURCES }, { signal });
      return sources.map((source) => ({ id: source.contextId, source }));
    }
    const { results } = await call("sources.search", { query, filters, limit: SOURCES, asYouType: true }, { signal });
    return results.map((source) => ({ id: source.contextId, source, passage: source.matches[0] }));
  };

  const findGems = async (): Promise<Result[]> => {
    if (!query || filter.site || filters.kinds) return [];
    // A source's category is named from the same list as a gem's collections.
    const gemFilters = { collections: filters.categories, dateRange: filters.dateRange };
    const { results } = await call("contextEngine.search", { query, filters: gemFilters, limit: GEMS }, { signal });
    return results.flatMap((gem) => {
      const highlights = matchGem(gem, query);
      return highlights ? [{ id: gem.id, gem, highlights }] : [];
    });
  };

  const [sources, gems] = await Promise.all([findSources(), findGems()]);
  return { query, rows: [...sources, ...(sources.length > 0 ? gems.slice(0, GEMS_BESIDE_SOURCES) : gems)] };
}
