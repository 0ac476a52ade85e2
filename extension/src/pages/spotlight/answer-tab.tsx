import type { CitedSource, Research } from "../../protocol/generated";
import { Button } from "../../ui/button";
import { Icon } from "../../ui/icon";
import { Notice } from "../../ui/states";
import { describeFailure, sentence } from "../../ui/wording";
import type { Actions } from "./actions";
import { Excerpt } from "./excerpt";
import { Markdown } from "./markdown";
import { Provenance, titleOf } from "./provenance";
import type { Inquiry } from "./research";
import { PassageActions } from "./sources-tab";

const EXTRACTS = 4;

interface AnswerTabProps {
  inquiry: Inquiry;
  research: Research;
  actions: Actions;
  onCite(number: number): void;
  onRetry(): void;
}

/** The model's answer if there is one. The extracts stand in for it when it is off, fails or is stopped. */
export function AnswerTab({ inquiry, research: { sources }, actions, onCite, onRetry }: AnswerTabProps) {
  const { state, text, answer, failure } = inquiry;
  const problem = failure ? describeFailure(failure) : answer?.failure && sentence(answer.failure.message);
  const invalid = answer?.invalidCitations ?? [];
  const cite = (number: number) => (
    <Citation number={number} source={sources.find((source) => source.number === number)} onCite={onCite} />
  );
  const button = (label: string, onClick: () => void) => (
    <Button variant="ghost" onClick={onClick}>
      {label}
    </Button>
  );
  const settings = button("Settings", actions.openSettings);
  const retry = button("Try again", onRetry);
  const extracts = sources
    .flatMap((source) => source.matches.map((passage) => ({ source, passage })))
    .sort((a, b) => b.passage.score - a.passage.score)
    .slice(0, EXTRACTS);

  return (
    <>
      {problem && (
        <Notice tone="danger" icon="alert" action={[retry, answer?.failure && settings]}>
          {problem}
        </Notice>
      )}
      {state === "stopped" && <Notice action={retry}>The answer was stopped before it was finished.</Notice>}
      {invalid.length > 0 && (
        <Notice tone="warn" icon="alert">
          The answer cites {invalid.map((number) => `[${number}]`).join(", ")}, but there is no such source. Do not rely
          on what it says there.
        </Notice>
      )}
      {(text || state === "running") && (
        <article class="answer" aria-label="Answer" aria-busy={state === "running"}>
          {text ? <Markdown text={text} sources={sources.length} cite={cite} /> : <p class="soft">Asking the model…</p>}
          {answer?.state === "answered" && (
            <p class="answer-credit soft">
              Written by {answer.model}, which can be wrong. Check the sources that it cites.
            </p>
          )}
        </article>
      )}
      {state !== "running" && answer?.state !== "answered" && (
        <>
          <div class="research-heading">
            <h2>Extracts</h2>
            <p class="soft spacer">Quoted from your sources, not written by a model.</p>
            {answer?.state === "off" && button("Add a model", actions.openSettings)}
          </div>
          <ul class="extracts" aria-label="Extracts">
            {extracts.map(({ source, passage }) => (
              <li key={`${source.contextId} ${passage.chunkId}`}>
                <blockquote>
                  <Excerpt passage={passage} length={600} />
                </blockquote>
                <div class="source-line">
                  {cite(source.number)}
                  <span class="result-title" dir="auto">
                    {titleOf(source)}
                  </span>
                  <Provenance source={source} />
                  <span class="spacer" />
                  <PassageActions source={source} passage={passage} actions={actions} />
                </div>
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}

function Citation({ number, source, onCite }: { number: number; source?: CitedSource; onCite(number: number): void }) {
  if (!source) {
    return (
      <span class="citation tone-warn" role="img" aria-label={`${number}: no such source`} title="No such source">
        <Icon name="alert" size={11} />
        {number}
      </span>
    );
  }
  const label = `Source ${number}: ${titleOf(source)}`;
  return (
    <button type="button" class="citation tone-accent" aria-label={label} title={label} onClick={() => onCite(number)}>
      {number}
    </button>
  );
}
