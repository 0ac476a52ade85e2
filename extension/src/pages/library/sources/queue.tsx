import { useRef } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { IndexedSource, StatusReply } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { Progress } from "../../../ui/progress";
import { usePerform } from "../../../ui/toast";
import { count, sentence } from "../../../ui/wording";
import { ModelNotice } from "../../model-notice";
import { useQuery } from "../../query";

const SHOWN = 5;

/** What the embedding queue has left, and what it gave up on. */
export function Queue({ status: { stats, model }, onChanged }: { status: StatusReply; onChanged(): void }) {
  // The bar measures this run of work, and not the whole library, against which one page would never show.
  const most = useRef(0);
  most.current = stats.pendingChunks && Math.max(most.current, stats.pendingChunks);

  return (
    <>
      <ModelNotice model={model} onOpenSettings={() => location.assign("#settings/model")} />
      {model.state === "ready" && stats.pendingJobs > 0 && stats.pendingChunks > 0 && (
        <div class="source-queue soft">
          Indexing by meaning, with {count(stats.pendingChunks, "passage")} left. Keywords already find everything.
          <Progress label="Indexing" done={most.current - stats.pendingChunks} total={most.current} />
        </div>
      )}
      {stats.failedJobs > 0 && <Failures amount={stats.failedJobs} onChanged={onChanged} />}
    </>
  );
}

export function useRetry(onChanged: () => void): (sources: IndexedSource[]) => void {
  const perform = usePerform();
  return (sources) =>
    perform(async () => {
      for (const { contextId } of sources) await call("sources.retry", { contextId });
      onChanged();
      return { text: `Trying ${count(sources.length, "source")} again` };
    });
}

function Failures({ amount, onChanged }: { amount: number; onChanged(): void }) {
  const retry = useRetry(onChanged);
  const { data: failed } = useQuery(
    async (signal) => (await call("sources.list", { failed: true }, { signal })).sources,
    [amount],
  );
  if (!failed?.length) return null;
  return (
    <section class="source-failures tone-warn" aria-labelledby="failures-title">
      <header>
        <h2 id="failures-title" class="spacer">
          {count(failed.length, "source")} can be found by keywords only
        </h2>
        <Button onClick={() => retry(failed)}>{failed.length > 1 ? "Retry all" : "Retry"}</Button>
      </header>
      <ul>
        {failed.slice(0, SHOWN).map(({ contextId, title, failure = "" }) => (
          <li key={contextId}>
            <a href={`#sources/${contextId}`}>{title}</a> {sentence(failure)}
          </li>
        ))}
      </ul>
      {failed.length > SHOWN && <p>And {failed.length - SHOWN} more.</p>}
    </section>
  );
}
