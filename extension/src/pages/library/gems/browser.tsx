import { useMemo } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { Gem } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { EmptyState, Loading } from "../../../ui/states";
import { count } from "../../../ui/wording";
import { useQuery } from "../../query";
import { type Filter, filterGems, noFilter } from "./filter";
import { FilterBar } from "./filter-bar";
import { GemList } from "./gem-list";
import type { GemStore } from "./store";

const NEAREST = 5;
const SEARCH_DELAY_MS = 150;

/** Asks the host for the gems nearest in meaning to the search text, apart from those already listed. */
function useNearest(gems: Gem[], listed: Gem[], filter: Filter): Gem[] {
  const query = filter.text.trim();
  const { data } = useQuery(
    async (signal) => (query ? (await call("contextEngine.search", { query, limit: 30 }, { signal })).results : []),
    [query],
    SEARCH_DELAY_MS,
  );
  return useMemo(() => {
    if (!query || !data || listed.length >= NEAREST) return [];
    const found = data.flatMap(({ id }) => gems.find((gem) => gem.id === id) ?? []);
    return filterGems(found, { ...filter, text: "" })
      .filter((gem) => !listed.includes(gem))
      .slice(0, NEAREST);
  }, [data, query, gems, listed, filter]);
}

interface BrowserProps {
  gems: Gem[];
  collections: string[];
  store: GemStore;
  filter: Filter;
  onFilter(filter: Filter): void;
}

/** The gems that pass the filter, and the nearest in meaning when those are few. */
export function Browser({ gems, collections, store, filter, onFilter }: BrowserProps) {
  const matches = useMemo(() => filterGems(gems, filter), [gems, filter]);
  const nearest = useNearest(gems, matches, filter);
  const some = matches.length < gems.length ? `${matches.length.toLocaleString("en")} of ` : "";

  return (
    <>
      <FilterBar collections={collections} filter={filter} onChange={onFilter} />
      {matches.length > 0 && (
        <GemList
          title={store.whole ? `${some}${count(gems.length, "gem")}` : "Loading older gems…"}
          gems={matches}
          filter={filter}
          store={store}
        />
      )}
      {nearest.length > 0 && <GemList title="Closest in meaning" gems={nearest} filter={filter} store={store} />}
      {!store.whole && matches.length === 0 && <Loading label="Loading older gems" />}
      {store.whole && matches.length + nearest.length === 0 && (
        <EmptyState icon="search" tone="neutral" title="No gems match" text="Try other words, or fewer filters.">
          <Button onClick={() => onFilter(noFilter)}>Clear filters</Button>
        </EmptyState>
      )}
    </>
  );
}
