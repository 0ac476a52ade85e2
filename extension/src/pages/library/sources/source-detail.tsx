import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { SourceReply } from "../../../protocol/generated";
import { describeAdded } from "../../../protocol/summary";
import { Button, CopyButton } from "../../../ui/button";
import { Tag } from "../../../ui/chip";
import { Icon } from "../../../ui/icon";
import { SourceIcon } from "../../../ui/source-icon";
import { EmptyState, FailureState, Loading, Notice } from "../../../ui/states";
import { usePerform } from "../../../ui/toast";
import { capitalise, count, sentence } from "../../../ui/wording";
import { useQuery } from "../../query";
import { addressOfSelection } from "../../source-address";
import { savedWhen } from "../../source-wording";
import { DeleteSource } from "./delete-source";
import { useRetry } from "./queue";
import { describeSource, IndexingTag } from "./source-row";
import { SourceText } from "./source-text";

interface SourceDetailProps {
  contextId: string;
  /** A new version refreshes the source's record, though not its text. */
  version: string;
  onChanged(): void;
}

export function SourceDetail({ contextId, version, onChanged }: SourceDetailProps) {
  const { data, failure, reload } = useQuery((signal) => call("sources.get", { contextId }, { signal }), []);
  const url = data?.source.url;
  const latest = useQuery(
    async (signal) => (url ? (await call("sources.lookUp", { url }, { signal })).source : undefined),
    [url, version],
  ).data;
  return (
    <>
      <a class="source-back" href="#sources">
        <Icon name="back" size={14} />
        All sources
      </a>
      {failure?.code === "not_found" ? (
        <EmptyState icon="bookmark" tone="neutral" title="This source is gone" text="It may have been deleted." />
      ) : failure ? (
        <FailureState failure={failure} onRetry={reload} />
      ) : data ? (
        <Loaded {...data} source={latest?.contextId === contextId ? latest : data.source} onChanged={onChanged} />
      ) : (
        <Loading label="Loading the source" />
      )}
    </>
  );
}

function Loaded({ source, selections, text, pageStarts, onChanged }: SourceReply & { onChanged(): void }) {
  const perform = usePerform();
  const retry = useRetry(onChanged);
  const [deleting, setDeleting] = useState(false);
  const title = useRef<HTMLHeadingElement>(null);
  useLayoutEffect(() => title.current?.focus(), []);
  const onWeb = /^https?:/.test(source.url);
  const addToChat = () =>
    perform(async () => {
      const { site } = await call("chat.add", { piece: { contextId: source.contextId, type: "fullDocument" } });
      return { text: describeAdded("Source", site) };
    });
  const deleted = () => {
    location.replace("#sources");
    onChanged();
  };

  return (
    <article class="source">
      <header class="view-header">
        <h1 ref={title} tabIndex={-1} dir="auto">
          {source.title}
        </h1>
        <p class="source-byline soft">
          <SourceIcon source={source} />
          {describeSource(source)} · {count(source.tokens, "token")}
          <Tag>{capitalise(source.category)}</Tag>
          <IndexingTag source={source} />
        </p>
      </header>
      <div class="source-buttons">
        {onWeb && (
          <Button icon="open" onClick={() => chrome.tabs.create({ url: source.url })}>
            Open original
          </Button>
        )}
        <Button icon="chat" onClick={addToChat}>
          Add to chat
        </Button>
        <CopyButton text={text}>Copy text</CopyButton>
        <span class="spacer" />
        <Button variant="ghost" icon="trash" onClick={() => setDeleting(true)}>
          Delete
        </Button>
      </div>
      {deleting && <DeleteSource source={source} onCancel={() => setDeleting(false)} onDeleted={deleted} />}
      {source.failure && (
        <Notice tone="warn" icon="alert" action={<Button onClick={() => retry([source])}>Retry</Button>}>
          {sentence(source.failure)}
        </Notice>
      )}
      {source.summary && source.kind !== "selection" && (
        <section aria-label="Summary">
          <h2>Summary</h2>
          <p class="source-summary" dir="auto">
            {source.summary}
          </p>
        </section>
      )}
      {selections.length > 0 && (
        <section aria-label="Selections">
          <h2>Selections</h2>
          {selections.map((selection) => (
            <blockquote key={selection.id}>
              <p class="user-text" dir="auto">
                {selection.text}
              </p>
              <footer class="source-facts">
                {selection.page ? `Page ${selection.page} · ` : ""}Saved {savedWhen(selection)}
                {onWeb && " · "}
                {onWeb && (
                  <a href={addressOfSelection(source.url, selection)} target="_blank" rel="noreferrer">
                    Show in the original
                  </a>
                )}
              </footer>
            </blockquote>
          ))}
        </section>
      )}
      {source.kind !== "selection" && (
        <section aria-label="Text">
          <h2>Text</h2>
          <SourceText text={text} pageStarts={pageStarts} />
        </section>
      )}
    </article>
  );
}
