import { useState } from "preact/hooks";
import type { Call } from "../../../protocol/call";
import type { FoundSource, Source, SourceFilters, SourceKind } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { Select, TextField } from "../../../ui/field";
import { Passage } from "../../../ui/passage";
import { EmptyState, FailureState, Loading } from "../../../ui/states";
import { count } from "../../../ui/wording";
import { useQuery } from "../../query";
import { Row } from "../row";
import { Attach } from "./attach";
import type { Review } from "./review";
import type { View } from "./view";

const LIMIT = 20;
const DAY_MS = 86_400_000;
const kinds: [SourceKind | "", string][] = [
  ["", "Any kind"],
  ["page", "Pages"],
  ["pdf", "PDFs"],
  ["file", "Files"],
  ["conversation", "Conversations"],
  ["selection", "Selections"],
];
const ages: [string, string][] = [
  ["", "Any time"],
  ["1", "Past day"],
  ["7", "Past week"],
  ["30", "Past month"],
];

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
  const [kind, setKind] = useState<SourceKind | "">("");
  const [site, setSite] = useState("");
  const [days, setDays] = useState("");
  const all = useQuery((signal) => call("sources.list", { limit: 1 }, { signal }), []);
  const found = useQuery<(Source | FoundSource)[]>(
    async (signal) => {
      const filters: SourceFilters = {
        kinds: kind ? [kind] : undefined,
        sites: site ? [site] : undefined,
        dateRange: days ? { from: new Date(Date.now() - Number(days) * DAY_MS).toISOString() } : undefined,
      };
      if (query.trim() === "") return (await call("sources.list", { filters, limit: LIMIT }, { signal })).sources;
      const params = { query, filters, limit: LIMIT, asYouType: true, relevantOnly: true };
      return (await call("sources.search", params, { signal })).results;
    },
    [query, kind, site, days],
    query ? 120 : 0,
  );
  const sites = (all.data?.sites ?? []).map((name): [string, string] => [name, name]);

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
        <Select label="Kind" hideLabel options={kinds} value={kind} onChange={setKind} />
        <Select label="Site" hideLabel options={[["", "Any site"], ...sites]} value={site} onChange={setSite} />
        <Select label="Saved" hideLabel options={ages} value={days} onChange={setDays} />
      </div>
      {found.failure && <FailureState failure={found.failure} onRetry={found.reload} />}
      {!found.failure && !found.data && <Loading label="Searching" />}
      {found.data?.length === 0 &&
        (all.data?.total === 0 ? (
          <EmptyState
            icon="file"
            title="No documents yet"
            text="Save a page or a PDF with Backstory's toolbar button."
          />
        ) : (
          <EmptyState icon="search" tone="neutral" title="Nothing found" text="Try other words, or fewer filters." />
        ))}
      {found.data?.map((source) => (
        <Result key={source.contextId} source={source} {...props} />
      ))}
    </>
  );
}
