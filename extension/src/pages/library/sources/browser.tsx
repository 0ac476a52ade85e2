import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import { SAVE_PAGE } from "../../../protocol/capture";
import type { FoundSource, SearchSourcesParams } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { isTyping, moveBetweenRows, useKey } from "../../../ui/keyboard";
import { EmptyState, FailureState, Loading } from "../../../ui/states";
import { count } from "../../../ui/wording";
import { useQuery } from "../../query";
import { useShortcut } from "../../shortcut";
import { FilterBar, hostFilters, noFilter } from "./filter-bar";
import { ShowMore } from "./show-more";
import { SourceRow } from "./source-row";

const PAGE = 50;
const SEARCH_DELAY_MS = 120;

/** Finds the sources that bear on a query. If none does, those that merely hold one of its words are better than nothing. */
async function find(params: SearchSourcesParams, signal: AbortSignal): Promise<FoundSource[]> {
  const { results } = await call("sources.search", { ...params, asYouType: true }, { signal });
  if (results.length > 0) return results;
  return (await call("sources.search", { ...params, mode: "keyword" }, { signal })).results;
}

interface BrowserProps {
  /** A new version loads the list again. */
  version: string;
  /** Whether the list is on show, and so takes the keys. */
  active: boolean;
  onChanged(): void;
}

/** The list and its search. The host filters and cuts it, so its cost does not grow with the library. */
export function Browser({ version, active, onChanged }: BrowserProps) {
  const [filter, setFilter] = useState(noFilter);
  const [paging, setPaging] = useState({ filter, limit: PAGE });
  const limit = paging.filter === filter ? paging.limit : PAGE;
  const query = filter.text.trim();
  const filters = hostFilters(filter);
  const inputs = [filter.kind, filter.site, filter.category, filter.days, limit];

  const [loaded, setLoaded] = useState(version);
  const listing = useQuery((signal) => call("sources.list", { filters, limit }, { signal }), [...inputs, loaded]);
  const found = useQuery(
    async (signal) => (query ? find({ query, filters, limit }, signal) : undefined),
    [...inputs, query, loaded],
    SEARCH_DELAY_MS,
  );
  // A busy queue brings new versions faster than a load may finish, so each waits for the one before.
  const idle = !listing.loading && !found.loading;
  useEffect(() => {
    if (idle) setLoaded(version);
  }, [idle, version]);

  const search = useRef<HTMLInputElement>(null);
  const saveKeys = useShortcut(SAVE_PAGE);
  useKey((event) => {
    if (!active) return;
    if (event.key === "/" && !isTyping(event)) {
      event.preventDefault();
      search.current?.focus();
    } else if (event.key === "Escape" && event.target === search.current) setFilter({ ...filter, text: "" });
    else if (!isTyping(event) || event.target === search.current) moveBetweenRows(event, ".source-row", "a");
  });

  if (listing.failure) return <FailureState failure={listing.failure} onRetry={listing.reload} />;
  if (!listing.data) return <Loading label="Loading sources" />;
  const { sources, total, sites, categories } = listing.data;
  // Every source has a category, whatever the filters.
  if (categories.length === 0) {
    return (
      <EmptyState
        icon="bookmark"
        title="No sources yet"
        text={`Save a page, a PDF or a conversation with the toolbar button${saveKeys && ` or ${saveKeys}`}, or drop files here.`}
      />
    );
  }

  const results = query ? found.data : undefined;
  const rows = results ?? sources;
  const more = results ? results.length >= limit : sources.length < total;
  const loading = query ? found.loading : listing.loading;
  return (
    <>
      <FilterBar filter={filter} sites={sites} categories={categories} searchRef={search} onChange={setFilter} />
      {query && found.failure ? (
        <FailureState failure={found.failure} onRetry={found.reload} />
      ) : rows.length === 0 ? (
        <EmptyState icon="search" tone="neutral" title="No sources match" text="Try other words, or fewer filters.">
          <Button onClick={() => setFilter(noFilter)}>Clear filters</Button>
        </EmptyState>
      ) : (
        <section class="source-list" aria-labelledby="source-count" aria-busy={loading}>
          <h2 id="source-count">{results ? "Best matches" : count(total, "source")}</h2>
          <ul>
            {rows.map((source) => (
              <SourceRow key={source.contextId} source={source} onChanged={onChanged} />
            ))}
          </ul>
          {more && <ShowMore shown={rows.length} onMore={() => setPaging({ filter, limit: rows.length + PAGE })} />}
        </section>
      )}
    </>
  );
}
