import "./spotlight.css";
import "./results.css";
import "./research.css";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Call } from "../../protocol/call";
import { Button, IconButton } from "../../ui/button";
import { Icon } from "../../ui/icon";
import { useKey } from "../../ui/keyboard";
import { useQuery } from "../query";
import { FilterMenus, hostFilters, isFiltered, noFilter, type SourceFilter } from "../source-filter";
import { useActions } from "./actions";
import { hints, isComposing, isOnControl, wrapTab } from "./keys";
import { useResearch } from "./research";
import { ResearchView } from "./research-view";
import { LIST_ID, rowId } from "./result-list";
import { findResults } from "./results";
import { SearchView, useSelection } from "./search-view";

interface SpotlightProps {
  call: Call;
  /** While closed it keeps its place, so that the user can come back from a source to the rest. */
  open: boolean;
  /** What was typed before the spotlight could take keys. */
  typed?: string;
  onClose(): void;
}

export function Spotlight({ call, open, typed, onClose }: SpotlightProps) {
  const input = useRef<HTMLInputElement>(null);
  const pointing = useRef(false);
  const [text, setText] = useState("");
  const [filter, setFilter] = useState(noFilter);
  const query = text.trim();
  const { inquiry, ask, stop, leave } = useResearch(call);
  const actions = useActions(call, onClose);

  const search = useQuery((signal) => findResults(call, query, filter, signal), [query, filter]);
  const choices = useQuery((signal) => call("sources.list", { limit: 1 }, { signal }), [search.failure === undefined]);
  const selection = useSelection(search.data);
  const selected = inquiry ? undefined : selection.row;

  useLayoutEffect(() => {
    if (!open) return stop();
    input.current?.focus();
    input.current?.select();
    // Pages may have been saved or deleted since the last opening.
    for (const list of [choices, search]) if (!list.loading) list.reload();
  }, [open]);
  useLayoutEffect(() => {
    if (typed) setText((later) => typed + later);
  }, [typed]);
  useLayoutEffect(() => {
    // A page that hands the keyboard to a frame clears the focus within it, which can happen after the above.
    const refocus = () => document.activeElement === document.body && input.current?.focus();
    addEventListener("focus", refocus);
    return () => removeEventListener("focus", refocus);
  }, []);
  useLayoutEffect(actions.clearOutcome, [open, query, inquiry === undefined]);

  const research = (within = filter) => query && void ask(query, hostFilters(within));
  const back = () => {
    leave();
    input.current?.focus();
  };
  const changeFilter = (next: SourceFilter) => {
    setFilter(next);
    if (inquiry) research(next);
    // The arrow keys change a filter at each step, so only the pointer's choice is final.
    if (pointing.current) input.current?.focus();
  };
  const clearFilter = () => {
    changeFilter(noFilter);
    input.current?.focus();
  };

  useKey((event) => {
    pointing.current = false;
    if (isComposing(event)) return;
    if (!inquiry && !isOnControl(event)) input.current?.focus();
    if (event.key === "Tab") wrapTab(event);
    else if (event.key === "Escape") (inquiry?.state === "running" ? stop : inquiry ? back : onClose)();
    else if (event.key === "Enter" && !event.repeat) {
      if (event.ctrlKey || event.metaKey || (inquiry && event.target === input.current)) research();
    }
  });

  return (
    // biome-ignore lint/a11y/useKeyWithClickEvents: Escape does the same
    <main class="spotlight-stage" onClick={({ target, currentTarget }) => target === currentTarget && onClose()}>
      <div
        class="spotlight"
        onPointerDown={() => {
          pointing.current = true;
        }}
        aria-busy={!inquiry && search.loading}
      >
        <h1 class="visually-hidden">Search and research in Backstory</h1>
        <div class="spotlight-box">
          {inquiry ? (
            <IconButton icon="back" label="Back to search" onClick={back} />
          ) : (
            <Icon name="search" size={18} />
          )}
          <input
            ref={input}
            role="combobox"
            aria-label="Search or ask a question"
            aria-autocomplete="list"
            aria-expanded={selected !== undefined}
            aria-controls={selected && LIST_ID}
            aria-activedescendant={selected && rowId(selected)}
            aria-describedby="spotlight-keys"
            placeholder="Search what you saved, or ask a question…"
            dir="auto"
            autocomplete="off"
            spellcheck={false}
            value={text}
            onInput={({ currentTarget }) => {
              setText(currentTarget.value);
              leave();
            }}
          />
          <p id="spotlight-keys" hidden>
            Enter opens a result, Alt+Enter adds it to a chat, and Control+Enter researches a question.
          </p>
          {!inquiry && (
            <Button variant="ghost" keyHint={hints.research} disabled={!query} onClick={() => research()}>
              Research
            </Button>
          )}
        </div>
        <div class="spotlight-filters">
          <FilterMenus filter={filter} choices={choices.data} withGems onChange={changeFilter} />
          {isFiltered(filter) && (
            <Button variant="ghost" onClick={clearFilter}>
              Clear filters
            </Button>
          )}
        </div>
        {inquiry ? (
          <ResearchView
            inquiry={inquiry}
            filtered={isFiltered(filter)}
            actions={actions}
            onRetry={() => research()}
            onStop={stop}
          />
        ) : (
          <SearchView
            search={search}
            selection={selection}
            filter={filter}
            actions={actions}
            onResearch={() => research()}
          />
        )}
      </div>
    </main>
  );
}
