import { useId, useRef, useState } from "preact/hooks";
import type { FoundSource, IndexedSource, Source } from "../../../protocol/generated";
import { IconButton } from "../../../ui/button";
import { Tag } from "../../../ui/chip";
import { Passage } from "../../../ui/passage";
import { SourceIcon } from "../../../ui/source-icon";
import { count } from "../../../ui/wording";
import { kindNames, savedWhen } from "../../source-wording";
import { DeleteSource } from "./delete-source";

const PASSAGES = 2;

/** Where a source is from, what it is and when it was saved, on one line. */
export function describeSource(source: Source): string {
  return [
    source.site,
    source.kind !== "page" && kindNames[source.kind],
    source.pages && count(source.pages, "page"),
    `Saved ${source.automatic ? "automatically " : ""}${savedWhen(source)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function IndexingTag({ source: { failure, embedded, chunks } }: { source: IndexedSource }) {
  if (failure) return <Tag tone="warn">Keywords only</Tag>;
  return embedded < chunks ? <Tag tone="accent">Indexing</Tag> : null;
}

export function SourceRow({ source, onChanged }: { source: IndexedSource | FoundSource; onChanged(): void }) {
  const id = useId();
  const row = useRef<HTMLLIElement>(null);
  const [deleting, setDeleting] = useState(false);
  const finish = (focus: Element | null | undefined) => {
    setDeleting(false);
    focus?.querySelector("a")?.focus();
  };
  const deleted = () => {
    finish(row.current?.nextElementSibling ?? row.current?.previousElementSibling);
    onChanged();
  };

  return (
    <li ref={row} class="source-row">
      <SourceIcon source={source} />
      <div class="source-words">
        <a id={id} href={`#sources/${source.contextId}`} dir="auto">
          {source.title}
        </a>
        <p class="source-facts">{describeSource(source)}</p>
        {"matches" in source ? (
          source.matches.slice(0, PASSAGES).map((passage) => <Passage key={passage.chunkId} passage={passage} />)
        ) : (
          <p class="source-description" dir="auto">
            {source.description}
          </p>
        )}
      </div>
      <div class="source-actions">
        {"embedded" in source && <IndexingTag source={source} />}
        <IconButton icon="trash" label="Delete" describedBy={id} onClick={() => setDeleting(true)} />
      </div>
      {deleting && <DeleteSource source={source} onCancel={() => finish(row.current)} onDeleted={deleted} />}
    </li>
  );
}
