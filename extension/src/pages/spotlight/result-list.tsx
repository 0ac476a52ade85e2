import { useLayoutEffect } from "preact/hooks";
import { Icon } from "../../ui/icon";
import { Passage } from "../../ui/passage";
import { SourceIcon } from "../../ui/source-icon";
import { shorten } from "../../ui/wording";
import { Excerpt } from "./excerpt";
import { Provenance, titleOf } from "./provenance";
import type { Result, Results } from "./results";

export const LIST_ID = "results";
export const rowId = ({ id }: Result) => `result-${id}`;

interface ResultListProps {
  results: Results;
  selected: Result | undefined;
  onChoose(row: Result): void;
  onAdd(row: Result): void;
}

/** The search box's list. The focus stays in the box, which names the selected row. */
export function ResultList({ results: { query, rows }, selected, onChoose, onAdd }: ResultListProps) {
  useLayoutEffect(() => {
    if (selected) document.getElementById(rowId(selected))?.scrollIntoView({ block: "nearest" });
  }, [selected]);

  const group = (title: string, members: Result[]) =>
    members.length > 0 && (
      // biome-ignore lint/a11y/useSemanticElements: a listbox cannot hold a fieldset
      <div role="group" aria-label={title}>
        <p class="result-group soft" aria-hidden="true">
          {title}
        </p>
        {members.map((row) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents lint/a11y/useFocusableInteractive: the search box has the keys
          <div
            key={row.id}
            id={rowId(row)}
            class="result"
            role="option"
            aria-selected={row === selected}
            onMouseDown={(event) => event.preventDefault()}
            onClick={({ target }) =>
              (target instanceof Element && target.closest(".result-add") ? onAdd : onChoose)(row)
            }
          >
            <Row row={row} />
          </div>
        ))}
      </div>
    );
  const sources = rows.filter((row) => "source" in row);
  const gems = rows.filter((row) => "gem" in row);
  return (
    <div id={LIST_ID} class="spotlight-body" role="listbox" aria-label="Results" tabIndex={-1}>
      {group(query ? "Sources" : "Recently saved", sources)}
      {group("Gems", gems)}
    </div>
  );
}

function Row({ row }: { row: Result }) {
  if ("gem" in row) {
    return (
      <>
        <span class="result-icon tone-accent">
          <Icon name="gem" />
        </span>
        <span class="result-gem">
          <Passage passage={{ text: row.gem.value, highlights: row.highlights }} length={180} />
        </span>
        <span class="provenance soft">{row.gem.collections.join(", ")}</span>
      </>
    );
  }
  const { source, passage } = row;
  return (
    <>
      <span class="result-icon">
        <SourceIcon source={source} />
      </span>
      <span class="result-title" dir="auto">
        {titleOf(source)}
      </span>
      <Provenance source={source} />
      <span class="result-text soft">
        {passage ? <Excerpt passage={passage} length={190} /> : shorten(source.description, 100)}
      </span>
      {/* For the pointer. The footer has the same as a button. */}
      <span class="result-add icon-button" title="Add to chat" aria-hidden="true">
        <Icon name="plus" />
      </span>
    </>
  );
}
