import "./gems.css";
import { useMemo, useRef, useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { Gem } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { isTyping, moveBetweenRows, useKey } from "../../../ui/keyboard";
import { EmptyState, FailureState, Loading } from "../../../ui/states";
import { Tabs } from "../../../ui/tabs";
import { count } from "../../../ui/wording";
import { ModelNotice } from "../../model-notice";
import { useQuery } from "../../query";
import { useHostStatus } from "../host-status";
import { ViewHeader } from "../shell";
import { AddGem } from "./add-gem";
import { Collections } from "./collections";
import { type Filter, filterGems, listCollections, noFilter } from "./filter";
import { FilterBar } from "./filter-bar";
import { GemList } from "./gem-list";
import { Offers } from "./offers";
import { type GemStore, useGemStore } from "./store";

const NEAREST = 5;
const SEARCH_DELAY_MS = 150;

export function GemsView() {
  const store = useGemStore();
  const status = useHostStatus();
  const [filter, setFilter] = useState(noFilter);
  const [tab, setTab] = useState<"gems" | "collections">("gems");
  const collections = useMemo(() => listCollections(store.gems ?? []), [store.gems]);
  const browse = (next: Filter) => {
    setFilter(next);
    setTab("gems");
  };
  const retry = () => {
    store.reload();
    status.reload();
  };
  const add = async (value: string) => {
    const added = await store.add(value);
    if (added) browse(noFilter);
    return added;
  };

  return (
    <>
      <ViewHeader title="Gems">
        Facts about you. A chat gets only the ones that fit, within the rules that you set.
      </ViewHeader>
      {store.failure && <FailureState failure={store.failure} onRetry={retry} />}
      {!store.failure && !store.gems && <Loading label="Loading gems" />}
      {store.gems && (
        <>
          <ModelNotice model={status.data?.model} onOpenSettings={() => location.assign("#settings")} />
          <AddGem onAdd={add} />
          <Offers offers={store.offers} onAnswer={store.answer} />
          {store.gems.length > 0 ? (
            <div>
              <Tabs<typeof tab>
                label="Browse"
                tabs={[
                  { id: "gems", title: "All gems" },
                  { id: "collections", title: "Collections", count: collections.length },
                ]}
                current={tab}
                onChange={setTab}
              >
                {tab === "gems" ? (
                  <Browser
                    gems={store.gems}
                    collections={collections.map(({ name }) => name)}
                    store={store}
                    filter={filter}
                    onFilter={setFilter}
                  />
                ) : (
                  <Collections
                    collections={collections}
                    store={store}
                    onOpen={(collection) => browse({ ...noFilter, collection })}
                  />
                )}
              </Tabs>
            </div>
          ) : (
            <EmptyState
              icon="gem"
              title="No gems yet"
              text="Start with what you keep repeating to assistants: where you live, what you can’t eat, the tools you use. One fact each."
            >
              <Button icon="download" onClick={() => location.assign("#import")}>
                Import what an assistant remembers
              </Button>
            </EmptyState>
          )}
        </>
      )}
    </>
  );
}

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

function Browser({ gems, collections, store, filter, onFilter }: BrowserProps) {
  const matches = useMemo(() => filterGems(gems, filter), [gems, filter]);
  const nearest = useNearest(gems, matches, filter);
  const search = useRef<HTMLInputElement>(null);
  useKey((event) => {
    if (event.key === "/" && !isTyping(event)) {
      event.preventDefault();
      search.current?.focus();
    } else if (event.key === "Escape" && event.target === search.current) onFilter({ ...filter, text: "" });
    else if (!isTyping(event) || event.target === search.current) moveBetweenRows(event, ".gem-row", ".gem-value");
  });

  return (
    <>
      <FilterBar collections={collections} filter={filter} onChange={onFilter} searchRef={search} />
      {matches.length > 0 && (
        <GemList
          title={`${matches.length < gems.length ? `${matches.length.toLocaleString("en")} of ` : ""}${count(gems.length, "gem")}`}
          gems={matches}
          filter={filter}
          store={store}
        />
      )}
      {nearest.length > 0 && <GemList title="Closest in meaning" gems={nearest} filter={filter} store={store} />}
      {matches.length + nearest.length === 0 && (
        <EmptyState icon="search" tone="neutral" title="No gems match" text="Try other words, or fewer filters.">
          <Button onClick={() => onFilter(noFilter)}>Clear filters</Button>
        </EmptyState>
      )}
    </>
  );
}
