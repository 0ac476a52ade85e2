import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "../../ui/button";
import { isTyping, useKey } from "../../ui/keyboard";
import { EmptyState, FailureState, Loading } from "../../ui/states";
import { Tabs } from "../../ui/tabs";
import { count } from "../../ui/wording";
import { type Actions, chats } from "./actions";
import { AnswerTab } from "./answer-tab";
import { Footer } from "./footer";
import type { Inquiry } from "./research";
import { SourcesTab, sourceId } from "./sources-tab";

interface ResearchViewProps {
  inquiry: Inquiry;
  filtered: boolean;
  actions: Actions;
  onRetry(): void;
  onStop(): void;
}

export function ResearchView({ inquiry, filtered, actions, onRetry, onStop }: ResearchViewProps) {
  const { research, failure, state } = inquiry;
  const [{ tab, cited }, show] = useState<{ tab: "answer" | "sources"; cited?: number }>({ tab: "answer" });
  const body = useRef<HTMLElement>(null);
  const found = research?.sources.length ? research : undefined;

  // With the focus out of the search box, one key hands the prompt on and the arrows scroll.
  useLayoutEffect(() => {
    if (cited) document.getElementById(sourceId(cited))?.focus();
    else if (!document.activeElement?.matches("[role=tab], select")) body.current?.focus();
  }, [found !== undefined, state === "stopped", tab, cited]);

  const copy = () => found && actions.copy(found.prompt, "Prompt copied");
  useKey((event) => {
    if (!found || isTyping(event) || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    // By place, since some layouts need Shift for a digit.
    const chat = chats.find((_, index) => event.code === `Digit${index + 1}` || event.key === `${index + 1}`);
    if (chat) actions.handOff(chat, found.prompt);
    else if (event.key.toLowerCase() === "c") copy();
    else if (event.target === body.current && event.key === "ArrowRight") show({ tab: "sources" });
    else if (event.target === body.current && event.key === "ArrowLeft") show({ tab: "answer" });
  });

  return (
    <>
      {found ? (
        <Tabs
          label="Research"
          tabs={[
            { id: "answer", title: "Answer" },
            { id: "sources", title: "Sources", count: found.sources.length },
          ]}
          current={tab}
          onChange={(next) => show({ tab: next })}
        >
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls */}
          <section key={tab} ref={body} class="spotlight-body research" tabIndex={0} aria-label={inquiry.question}>
            {tab === "answer" ? (
              <AnswerTab
                inquiry={inquiry}
                research={found}
                actions={actions}
                onCite={(number) => show({ tab: "sources", cited: number })}
                onRetry={onRetry}
              />
            ) : (
              <SourcesTab research={found} cited={cited} actions={actions} />
            )}
          </section>
        </Tabs>
      ) : (
        <div class={state === "running" ? "spotlight-body" : "spotlight-body centred"}>
          {failure ? (
            <FailureState failure={failure} onRetry={onRetry} />
          ) : research ? (
            <EmptyState
              icon="search"
              tone="neutral"
              title="Nothing in your saved sources covers this question"
              text={
                filtered ? "Clear the filters to ask all of them." : "Try other words, or save a page about it first."
              }
            />
          ) : (
            <Loading label="Reading your sources" />
          )}
        </div>
      )}
      <Footer actions={actions} status={describe(inquiry)}>
        {found && state === "running" && (
          <Button keyHint="Esc" onClick={onStop}>
            Stop
          </Button>
        )}
        {found && (
          <>
            <Button variant="ghost" keyHint="C" onClick={copy}>
              Copy prompt
            </Button>
            {chats.map((chat, index) => (
              <Button key={chat.name} keyHint={`${index + 1}`} onClick={() => actions.handOff(chat, found.prompt)}>
                Ask {chat.name}
              </Button>
            ))}
          </>
        )}
      </Footer>
    </>
  );
}

function describe({ state, research, answer }: Inquiry): string {
  if (state === "running") return research ? "Writing…" : "Reading your sources…";
  if (state === "stopped") return "Stopped";
  if (!research) return "";
  if (research.sources.length === 0) return "Nothing found";
  return `${answer?.state === "answered" ? "Answered from" : "Extracts from"} ${count(research.sources.length, "source")}`;
}
