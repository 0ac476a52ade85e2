import { useState } from "preact/hooks";
import type { Call } from "../../../protocol/call";
import { Button } from "../../../ui/button";
import { TextField } from "../../../ui/field";
import { FailureState, Loading } from "../../../ui/states";
import { count } from "../../../ui/wording";
import { formatPages, parsePages } from "../../page-numbers";
import { useQuery } from "../../query";
import type { Review } from "./review";

const OPENING_LENGTH = 120;

interface Props {
  call: Call;
  review: Review;
  contextId: string;
  onDone(): void;
}

/** Chooses a PDF's pages by number or by how they open. They replace its other pages, or its whole, in the bundle. */
export function PagePicker({ call, review, contextId, onDone }: Props) {
  const earlier = review.attachments.filter(
    (piece) => piece.contextId === contextId && (piece.type === "pageRange" || piece.type === "fullDocument"),
  );
  const [text, setText] = useState(formatPages([...new Set(earlier.flatMap(({ pages }) => pages ?? []))]));
  const { data, failure, reload } = useQuery(
    async (signal) => {
      const { text, pageStarts = [] } = await call("sources.get", { contextId }, { signal });
      const characters = [...text]; // The host counts code points.
      const endOf = (start: number, page: number) => Math.min(start + OPENING_LENGTH, pageStarts[page + 1] ?? Infinity);
      return pageStarts.map((start, page) => characters.slice(start, endOf(start, page)).join("").trim());
    },
    [contextId],
  );
  const pages = parsePages(text, data?.length ?? 0);
  const chosen = new Set(pages);

  const toggle = (page: number) => {
    if (!chosen.delete(page)) chosen.add(page);
    setText(formatPages([...chosen]));
  };
  const attach = async (event: Event) => {
    event.preventDefault();
    const change = { remove: earlier.map(({ id }) => id), add: [{ contextId, type: "pageRange" as const, pages }] };
    if (chosen.size > 0 && (await review.updateBundle(change))) onDone();
  };

  if (failure) return <FailureState failure={failure} onRetry={reload} />;
  return (
    <>
      <form class="form-line" onSubmit={attach}>
        <TextField
          label="Pages"
          hideLabel
          placeholder="Pages, such as 1-3, 7"
          hint={data && !pages ? `Give pages from 1 to ${data.length}, such as 1-3, 7.` : undefined}
          value={text}
          onChange={setText}
        />
        <Button variant="primary" submit disabled={chosen.size === 0}>
          Attach {chosen.size > 0 ? count(chosen.size, "page") : "pages"}
        </Button>
      </form>
      {!data && <Loading label="Reading the pages" />}
      <ul class="pages">
        {data?.map((opening, index) => (
          <li key={index}>
            <label>
              <input type="checkbox" checked={chosen.has(index + 1)} onChange={() => toggle(index + 1)} />
              <b>Page {index + 1}</b>
              <span class="soft" dir="auto">
                {opening || "No text"}
              </span>
            </label>
          </li>
        ))}
      </ul>
    </>
  );
}
