import "./sources.css";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { FailureState } from "../../../ui/states";
import { useHostStatus } from "../host-status";
import { ViewHeader } from "../shell";
import { AddFiles } from "./add-files";
import { Browser } from "./browser";
import { Queue } from "./queue";
import { SourceDetail } from "./source-detail";

/** `#sources/<id>` shows one source. `#sources/from-tab/<tab>` asks for the file that a tab could not save. */
function readRoute(): { contextId?: string; tabId?: number } {
  const [, first, second] = location.hash.split("/");
  return first === "from-tab" ? { tabId: Number(second) } : { contextId: first || undefined };
}

export function SourcesView() {
  const status = useHostStatus();
  const [{ contextId, tabId }, setRoute] = useState(readRoute);
  const [changes, setChanges] = useState(0);
  const changed = () => {
    setChanges((before) => before + 1);
    status.reload();
  };

  // The list stays mounted behind a source, so coming back finds its filters and its place as they were.
  const list = useRef<HTMLDivElement>(null);
  const place = useRef<{ top: number; focus: Element | null }>({ top: 0, focus: null });
  useEffect(() => {
    const follow = () => {
      if (!list.current?.hidden) {
        place.current = { top: list.current?.closest("main")?.scrollTop ?? 0, focus: document.activeElement };
      }
      setRoute(readRoute());
    };
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  useLayoutEffect(() => {
    list.current?.closest("main")?.scrollTo(0, contextId ? 0 : place.current.top);
    if (!contextId && place.current.focus instanceof HTMLElement) place.current.focus.focus({ preventScroll: true });
  }, [contextId]);

  const stats = status.data?.stats;
  // Changes whenever the list might have.
  const version = `${changes} ${stats?.sources} ${stats?.chunks} ${stats?.pendingJobs} ${stats?.failedJobs}`;
  return (
    <>
      {contextId && <SourceDetail key={contextId} contextId={contextId} version={version} onChanged={changed} />}
      <div ref={list} class="sources" hidden={contextId !== undefined}>
        <ViewHeader title="Sources">
          Pages, PDFs and conversations you have saved. Mention one in a chat with @.
        </ViewHeader>
        {status.failure && <FailureState failure={status.failure} onRetry={changed} />}
        {status.data && (
          <>
            <AddFiles tabId={tabId} onAdded={changed} />
            <Queue status={status.data} onChanged={changed} />
            <Browser version={version} onChanged={changed} />
          </>
        )}
      </div>
    </>
  );
}
