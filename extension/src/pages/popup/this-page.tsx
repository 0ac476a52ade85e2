import { useState } from "preact/hooks";
import { call } from "../../protocol/call";
import { type Attempt, FILES, SAVE_PAGE, type TabStatus } from "../../protocol/capture";
import { Failure } from "../../protocol/failure";
import type { IndexedSource } from "../../protocol/generated";
import { describeAdded } from "../../protocol/summary";
import { Button } from "../../ui/button";
import { Progress } from "../../ui/progress";
import { SourceIcon } from "../../ui/source-icon";
import { Notice } from "../../ui/states";
import { count, describeFailure, sentence } from "../../ui/wording";
import { openLibrary } from "../open-library";
import { useShortcut } from "../shortcut";
import { siteKey } from "../site-names";
import { savedWhen } from "../source-wording";

const nouns = { page: "page", pdf: "PDF", conversation: "conversation" };

interface ThisPageProps {
  tabId: number;
  url: string;
  status: TabStatus;
  onChanged(): void;
}

export function ThisPage({ tabId, url, status, onChanged }: ThisPageProps) {
  const { title, kind, hasSelection, source } = status;
  const keys = useShortcut(SAVE_PAGE);
  // What was asked here stands until the next status, which then has the worker's own account of it.
  const [asked, setAsked] = useState<{ attempt: Attempt; until?: TabStatus }>();
  const attempt = asked && (!asked.until || asked.until === status) ? asked.attempt : status.attempt;
  const working = attempt?.state === "working";
  const save = async (selection: boolean) => {
    setAsked({ attempt: { state: "working" } });
    try {
      await call("capture.save", { tabId, selection });
      setAsked({ attempt: { state: "working" }, until: status });
      onChanged();
    } catch (error) {
      setAsked({ attempt: { state: "failed", failure: Failure.from(error).fields, automatic: false } });
    }
  };
  const whole = source && source.kind !== "selection" && source.kind !== "bookmark";

  return (
    <section class="this-page" aria-label="This page">
      <div class="page-name">
        <SourceIcon source={{ url, kind }} />
        <div>
          <h2 dir="auto">{title || source?.title}</h2>
          <p class="soft">{siteKey(new URL(url).hostname) || "On this computer"}</p>
        </div>
      </div>
      {working ? (
        <Notice icon="download">Saving…</Notice>
      ) : (
        <>
          {source && <Saved source={source} attempt={attempt} />}
          {attempt?.state === "failed" && (
            <Failed tabId={tabId} url={url} failure={new Failure(attempt.failure)} onAllowed={() => save(false)} />
          )}
          {attempt?.state === "attached" && (
            <Notice tone="accent" icon="chat">
              {describeAdded("Selection", attempt.site)}
            </Notice>
          )}
        </>
      )}
      <div class="page-actions">
        {hasSelection && (
          <Button variant="primary" icon="quote" disabled={working} onClick={() => save(true)}>
            Save selection
          </Button>
        )}
        <Button
          variant={whole || hasSelection ? "plain" : "primary"}
          icon="bookmark"
          keyHint={hasSelection ? undefined : keys}
          disabled={working}
          onClick={() => save(false)}
        >
          {whole ? "Save again" : `Save ${nouns[kind]}`}
        </Button>
      </div>
    </section>
  );
}

function describeSave(source: IndexedSource, attempt?: Attempt): string {
  if (attempt?.state === "saved" && attempt.selection) return "Selection saved";
  if (source.kind === "selection") return `A selection was saved ${savedWhen(source)}`;
  if (source.kind === "bookmark") return "Only its title is saved";
  const saved = `Saved ${source.automatic ? "automatically " : ""}${savedWhen(source)}`;
  return attempt?.state === "saved" && attempt.outcome === "unchanged" ? `${saved}, unchanged` : saved;
}

function Saved({ source, attempt }: { source: IndexedSource; attempt?: Attempt }) {
  const view = (
    <Button variant="ghost" onClick={() => openLibrary(`sources/${source.contextId}`)}>
      View
    </Button>
  );
  return (
    <>
      <Notice tone="good" icon="check" action={view}>
        {describeSave(source, attempt)}
      </Notice>
      {source.failure && (
        <Notice tone="warn" icon="alert">
          It is found by keywords only. {sentence(source.failure)}
        </Notice>
      )}
      {!source.failure && source.embedded < source.chunks && (
        <div class="page-progress soft">
          <Progress label="Indexing" done={source.embedded} total={source.chunks} />
          Found by keywords now. {source.embedded} of {count(source.chunks, "passage")} indexed by meaning.
        </div>
      )}
    </>
  );
}

interface FailedProps {
  tabId: number;
  url: string;
  failure: Failure;
  onAllowed(): void;
}

function Failed({ tabId, url, failure, onAllowed }: FailedProps) {
  const allowFiles = () =>
    chrome.permissions.request(FILES).then(
      (granted) => granted && onAllowed(),
      // The browser refuses even to ask until "Allow access to file URLs" is on, which is on this page.
      () => chrome.tabs.create({ url: `chrome://extensions/?id=${chrome.runtime.id}` }),
    );
  return (
    <>
      <Notice tone="danger" icon="alert">
        Not saved. {describeFailure(failure)}
      </Notice>
      {failure.code === "needs_file" && (
        // A popup closes as soon as a drag begins elsewhere, so the drop happens in the library.
        <div class="page-actions">
          <Button icon="download" onClick={() => openLibrary(`sources/from-tab/${tabId}`)}>
            Drop the file instead
          </Button>
          {url.startsWith("file:") && <Button onClick={allowFiles}>Allow files</Button>}
        </div>
      )}
    </>
  );
}
