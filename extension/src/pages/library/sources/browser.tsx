import { useEffect, useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import { SAVE_PAGE } from "../../../protocol/capture";
import { Button } from "../../../ui/button";
import { ListSearch } from "../../../ui/list-search";
import { ShowMore } from "../../../ui/long-list";
import { EmptyState, FailureState, Loading } from "../../../ui/states";
import { count } from "../../../ui/wording";
import { useQuery } from "../../query";
import { useShortcut } from "../../shortcut";
import { FilterMenus, hostFilters, noFilter } from "../../source-filter";

import { SourceRow } from "./source-row";

const PAGE = 50;
const SEARCH_DELAY_MS = 120;

interface BrowserProps {
  /** A new version loads the list again. */
  version: string;

  onChanged(): void;
}

/** The list and its search. The host filters and cuts it, so its cost does not grow with the library. */
export function Browser({ version, onChanged }: BrowserProps) {
  const [text, setText] = useState("");
  const [filter, setFilter] = useState(noFilter);
  const query = text.trim();
  const [paging, setPaging] = useState({ query, filter, limit: PAGE });
  const limit = paging.query === query && paging.filter === filter ? paging.limit : PAGE;
  const filters = hostFilters(filter);
  const [loaded, setLoaded] = useState(version);
  const listing = useQuery((signal) => call("sources.list", { filters, limit }, { signal }), [filter, limit, loaded]);
  const found = useQuery(
    async (signal) =>
      query ? call("sources.search", { query, filters, limit, asYouType: true }, { signal }) : undefined,
    [query, filter, limit, loaded],
    SEARCH_DELAY_MS,
  );
  // A busy queue brings new versions faster than a load may finish, so each waits for the one before.
  const idle = !listing.loading && !found.loading;
  useEffect(() => {
    if (idle) setLoaded(version);
  }, [idle, version]);

  const saveKeys = useShortcut(SAVE_PAGE);
  const clear = () => {
    setText("");
    setFilter(noFilter);
  };

  if (listing.failure) return <FailureState failure={listing.failure} onRetry={listing.reload} />;
  if (!listing.data) return <Loading label="Loading sources" />;
  const { sources, total, categories } = listing.data;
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

  const results = query ? found.data?.results : undefined;
  const rows = results ?? sources;
  const more = results ? results.length >= limit : sources.length < total;
  const loading = query ? found.loading : listing.loading;
  return (
    <>
      <search class="source-filters">
        <ListSearch
          label="Search sources"
          placeholder="Search by words or by meaning"
          value={text}
          onChange={setText}
          rows={[".source-row", "a"]}
        />
        <FilterMenus filter={filter} choices={listing.data} onChange={setFilter} />
      </search>
      {query && found.failure ? (
        <FailureState failure={found.failure} onRetry={found.reload} />
      ) : rows.length === 0 ? (
        <EmptyState icon="search" tone="neutral" title="No sources match" text="Try other words, or fewer filters.">
          <Button onClick={clear}>Clear filters</Button>
        </EmptyState>
      ) : (
        <section class="source-list" aria-labelledby="source-count" aria-busy={loading}>
          <h2 id="source-count">{results ? "Best matches" : count(total, "source")}</h2>
          <ul>
            {rows.map((source) => (
              <SourceRow key={source.contextId} source={source} onChanged={onChanged} />
            ))}
          </ul>
          {more && (
            <ShowMore shown={rows.length} onMore={() => setPaging({ query, filter, limit: rows.length + PAGE })} />
          )}
        </section>
      )}
    </>
  );
}
