import { useEffect } from "preact/hooks";
import { call } from "../../protocol/call";
import type { TabStatus } from "../../protocol/capture";
import { TOGGLE_SPOTLIGHT } from "../../protocol/spotlight";
import { Button, IconButton } from "../../ui/button";
import { Mark } from "../../ui/icon";
import { EmptyState, FailureState, Loading } from "../../ui/states";
import { openLibrary } from "../open-library";
import { useQuery } from "../query";
import { useShortcut } from "../shortcut";
import { Automatic } from "./automatic";
import { ThisPage } from "./this-page";

const POLL_MS = 500;

/** Whether the status may change by itself: in a save, in embedding, or in the stay before an automatic one. */
function isUnsettled({ url, attempt, source, skip }: TabStatus): boolean {
  if (attempt?.state === "working") return true;
  if (source) return source.embedded < source.chunks && !source.failure;
  return url !== undefined && !skip && !attempt;
}

export function Popup({ tabId }: { tabId: number }) {
  const {
    data: status,
    failure,
    loading,
    reload,
  } = useQuery((signal) => call("capture.status", { tabId }, { signal }), []);
  const spotlightKeys = useShortcut(TOGGLE_SPOTLIGHT);
  useEffect(() => {
    if (loading || !status || !isUnsettled(status)) return;
    const timer = setTimeout(reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [status, loading]);
  const search = () => call("spotlight.toggle", { tabId }).finally(() => window.close());

  return (
    <>
      <header>
        <Mark size={20} />
        <h1 class="spacer">Backstory</h1>
        <IconButton icon="settings" label="Settings" onClick={() => openLibrary("settings")} />
      </header>
      <main>
        {failure && <FailureState failure={failure} onRetry={reload} />}
        {!failure && !status && <Loading label="Looking at this page" />}
        {status && !status.url && (
          <EmptyState
            icon="file"
            tone="neutral"
            title="Nothing to save here"
            text="Open a web page, a PDF or a chat."
          />
        )}
        {status?.url && (
          <>
            <ThisPage tabId={tabId} url={status.url} status={status} onChanged={reload} />
            <Automatic url={status.url} skip={status.skip} onChanged={reload} />
          </>
        )}
      </main>
      <footer>
        <Button variant="ghost" icon="search" keyHint={spotlightKeys} onClick={search}>
          Search
        </Button>
        <Button variant="ghost" icon="open" onClick={() => openLibrary("sources")}>
          Library
        </Button>
      </footer>
    </>
  );
}
