import type { Passage as Match, Research, Source } from "../../protocol/generated";
import { Button, IconButton } from "../../ui/button";
import { SourceIcon } from "../../ui/source-icon";
import { count } from "../../ui/wording";
import type { Actions } from "./actions";
import { Excerpt } from "./excerpt";
import { Provenance, titleOf } from "./provenance";

export const sourceId = (number: number) => `source-${number}`;

interface SourcesTabProps {
  research: Research;
  /** The source that a citation led to. */
  cited: number | undefined;
  actions: Actions;
}

/** Each parent once, with the passages that the prompt holds of it. */
export function SourcesTab({ research: { sources, totalTokens }, cited, actions }: SourcesTabProps) {
  return (
    <>
      <p class="research-heading soft">
        The prompt holds {count(totalTokens, "token")} from {count(sources.length, "source")}: each one’s opening, and
        these passages.
      </p>
      {sources.map((source) => (
        <article
          key={source.contextId}
          id={sourceId(source.number)}
          class={source.number === cited ? "cited-source current" : "cited-source"}
          aria-label={`Source ${source.number}: ${titleOf(source)}`}
          tabIndex={-1}
        >
          <div class="source-line">
            <span class="citation tone-accent">{source.number}</span>
            <SourceIcon source={source} />
            <h2 class="result-title">
              <button type="button" dir="auto" title={source.url} onClick={() => actions.open(source)}>
                {titleOf(source)}
              </button>
            </h2>
            <Provenance source={source} />
            <span class="spacer" />
            <span class="cost soft">{count(source.cost, "token")}</span>
            <Button variant="ghost" icon="plus" onClick={() => actions.add(source)}>
              Add to chat
            </Button>
          </div>
          <ul>
            {source.matches.map((passage) => (
              <li key={passage.chunkId}>
                <Excerpt passage={passage} length={290} />
                <PassageActions source={source} passage={passage} actions={actions} />
              </li>
            ))}
          </ul>
        </article>
      ))}
    </>
  );
}

export function PassageActions({ source, passage, actions }: { source: Source; passage: Match; actions: Actions }) {
  return (
    <span class="passage-actions">
      <IconButton icon="open" label="Open at this passage" onClick={() => actions.open(source, passage)} />
      <IconButton icon="plus" label="Add this passage to chat" onClick={() => actions.add(source, passage)} />
    </span>
  );
}
