import { useState } from "preact/hooks";
import type { Call } from "../../../protocol/call";
import type { FoundSource, Source } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { TextField } from "../../../ui/field";
import { Passage } from "../../../ui/passage";
import { EmptyState, FailureState, Loading } from "../../../ui/states";
import { count } from "../../../ui/wording";
import { useQuery } from "../../query";
import { FilterMenus, hostFilters, noFilter } from "../../source-filter";
import { Row } from "../row";
import { Attach } from "./attach";
import type { Review } from "./review";
import type { View } from "./view";

const LIMIT = 20;

interface Props {
  review: Review;
  show(view: View): void;
}

function Result({ source, review, show }: Props & { source: Source | FoundSource }) {
  const { contextId, title, site, pages, tokens } = source;
  const detail = [site, pages && count(pages, "page"), count(tokens, "token")].filter(Boolean).join(" · ");
  return (
    <ul class="result" aria-label={title}>
      <Row icon={source.kind === "conversation" ? "chat" : "file"} name={title} detail={detail}>
        {pages !== undefined && (
          <Button variant="ghost" onClick={() => show({ name: "pages", contextId, title })}>
            Choose pages
          </Button>
        )}
        <Attach review={review} piece={{ contextId, type: "fullDocument" }}>
          Attach
        </Attach>
      </Row>
      {"matches" in source &&
        source.chunks > 1 &&
        source.matches.slice(0, 2).map((passage) => (
          <li key={passage.chunkId} class="row">
            <div class="soft">
              <Passage passage={passage} length={120} />
            </div>
            <Attach review={review} piece={{ contextId, type: "semanticChunk", chunkId: passage.chunkId }}>
              Passage
            </Attach>
          </li>
        ))}
    </ul>
  );
}

/** The newest sources, or those that match a search, to attach whole or in part. */
export function LibrarySearch({ call, ...props }: Props & { call: Call }) {
  const [query, setQuery] = useState("");
  const [filter, setFilter] = useState(noFilter);
  const all = useQuery((signal) => call("sources.list", { limit: 1 }, { signal }), []);
  const found = useQuery<(Source | FoundSource)[]>(
    async (signal) => {
      const filters = hostFilters(filter);
      if (query.trim() === "") return (await call("sources.list", { filters, limit: LIMIT }, { signal })).sources;
      const params = { query, filters, limit: LIMIT, asYouType: true, relevantOnly: true };
      return (await call("sources.search", params, { signal })).results;
    },
    [query, filter],
    query ? 120 : 0,
  );

  return (
    <>
      <div class="search-bar">
        <TextField
          label="Search your library"
          hideLabel
          placeholder="Search"
          icon="search"
          value={query}
          onChange={setQuery}
        />
        <FilterMenus filter={filter} choices={all.data} onChange={setFilter} />
      </div>
      {found.failure && <FailureState failure={found.failure} onRetry={found.reload} />}
      {!found.failure && !found.data && <Loading label="Searching" />}
      {found.data?.length === 0 &&
        (all.data?.total === 0 ? (
          <EmptyState icon="file" title="No sources yet" text="Save a page or a PDF with Backstory’s toolbar button." />
        ) : (
          <EmptyState icon="search" tone="neutral" title="Nothing found" text="Try other words, or fewer filters." />
        ))}
      {found.data?.map((source) => (
        <Result key={source.contextId} source={source} {...props} />
      ))}
    </>
  );
}
