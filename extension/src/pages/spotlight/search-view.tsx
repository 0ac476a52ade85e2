import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/button";
import { useKey } from "../../ui/keyboard";
import { EmptyState, FailureState, Loading } from "../../ui/states";
import { count, quote } from "../../ui/wording";
import type { Query } from "../query";
import { isFiltered, type SourceFilter } from "../source-filter";
import type { Actions } from "./actions";
import { Footer } from "./footer";
import { hints, isComposing, isOnControl } from "./keys";
import { ResultList } from "./result-list";
import type { Result, Results } from "./results";

/** The selected row. It goes back to the first with each new query. */
export function useSelection(results: Results | undefined) {
  const { query, rows = [] } = results ?? {};
  const [moved, setMoved] = useState<{ query?: string; id?: string }>({});
  const indexOf = (to: typeof moved) =>
    Math.max(
      0,
      rows.findIndex(({ id }) => to.query === query && id === to.id),
    );
  return {
    row: rows[indexOf(moved)],
    move: (by: number) => setMoved((last) => ({ query, id: rows.at((indexOf(last) + by) % rows.length)?.id })),
  };
}

interface SearchViewProps {
  search: Query<Results>;
  selection: ReturnType<typeof useSelection>;
  filter: SourceFilter;
  actions: Actions;
  onResearch(): void;
}

export function SearchView({ search, selection: { row, move }, filter, actions, onResearch }: SearchViewProps) {
  const { data: results, failure, loading } = search;
  const choose = (chosen: Result) =>
    "gem" in chosen ? actions.copy(chosen.gem.value, "Gem copied") : actions.open(chosen.source, chosen.passage);
  const add = (chosen: Result) => "source" in chosen && actions.add(chosen.source);
  const addPassage = (chosen: Result) => "source" in chosen && actions.add(chosen.source, chosen.passage);

  // Enter can come before the results for what was typed. It waits for them, unless another key follows.
  const waiting = useRef<KeyboardEvent | undefined>(undefined);
  const enter = ({ altKey, shiftKey }: KeyboardEvent) => {
    if (row) (altKey ? add : shiftKey ? addPassage : choose)(row);
    else if (failure) search.reload();
    else onResearch();
  };
  useLayoutEffect(() => {
    if (loading || !waiting.current) return;
    if (!failure) enter(waiting.current);
    waiting.current = undefined;
  });
  useKey((event) => {
    waiting.current = undefined;
    if (isOnControl(event) || isComposing(event) || event.ctrlKey || event.metaKey) return;
    if (event.key === "ArrowDown" || event.key === "ArrowUp") move(event.key === "ArrowDown" ? 1 : -1);
    else if (event.key !== "Enter" || event.repeat) return;
    else if (loading) waiting.current = event;
    else enter(event);
    event.preventDefault();
  });

  return (
    <>
      {results && row ? (
        <ResultList results={results} selected={row} onChoose={choose} onAdd={add} />
      ) : (
        <div class={results || failure ? "spotlight-body centred" : "spotlight-body"}>
          {failure ? (
            <FailureState failure={failure} onRetry={search.reload} />
          ) : results ? (
            <NoResults query={results.query} filter={filter} />
          ) : (
            <Loading label="Loading your sources" />
          )}
        </div>
      )}
      <Footer actions={actions} status={results?.query ? count(results.rows.length, "result") : ""}>
        {row && "source" in row && (
          <>
            {row.passage && (
              <Button variant="ghost" keyHint={hints.addPassage} onClick={() => addPassage(row)}>
                Add passage
              </Button>
            )}
            <Button variant="ghost" keyHint={hints.addSource} onClick={() => add(row)}>
              Add to chat
            </Button>
          </>
        )}
        {row && (
          <Button keyHint="↵" onClick={() => choose(row)}>
            {"gem" in row ? "Copy" : "Open"}
          </Button>
        )}
      </Footer>
    </>
  );
}

function NoResults({ query, filter }: { query: string; filter: SourceFilter }) {
  if (!query && filter.kind === "gem") return <EmptyState icon="gem" title="Type to search your gems" />;
  if (isFiltered(filter)) {
    return (
      <EmptyState
        icon="search"
        tone="neutral"
        title="Nothing matches these filters"
        text="Clear them to search everything."
      />
    );
  }
  if (query) {
    const text = "Backstory searches the pages and files that you saved, and your gems. Try other words.";
    return <EmptyState icon="search" tone="neutral" title={`Nothing matches ${quote(query)}`} text={text} />;
  }
  const text = "Save a page with Backstory’s button in the toolbar, then search it or ask about it here.";
  return <EmptyState icon="search" title="No sources yet" text={text} />;
}
