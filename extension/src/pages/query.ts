import { useEffect, useMemo, useState } from "preact/hooks";
import { Failure } from "../protocol/failure";

export interface Query<Data> {
  /** The latest answer. It stays on show while the next one loads. */
  data: Data | undefined;
  failure: Failure | undefined;
  /** True from the very render in which the inputs change, so `data` is never mistaken for their answer. */
  loading: boolean;
  reload(): void;
}

/** Loads again whenever `inputs` change, after `delayMs` of quiet, and cancels the load before. */
export function useQuery<Data>(
  load: (signal: AbortSignal) => Promise<Data>,
  inputs: unknown[],
  delayMs = 0,
): Query<Data> {
  const [reloads, setReloads] = useState(0);
  const request = useMemo(() => ({ load, delayMs }), [...inputs, reloads]);
  const [answer, setAnswer] = useState<{ to: unknown; data?: Data; failure?: Failure }>();

  useEffect(() => {
    const abort = new AbortController();
    const timer = setTimeout(async () => {
      const result = await request.load(abort.signal).then(
        (data) => ({ data }),
        (error) => ({ failure: Failure.from(error) }),
      );
      if (!abort.signal.aborted) setAnswer({ to: request, ...result });
    }, request.delayMs);
    return () => {
      clearTimeout(timer);
      abort.abort();
    };
  }, [request]);

  return {
    data: answer?.data,
    failure: answer?.failure,
    loading: answer?.to !== request,
    reload: () => setReloads((done) => done + 1),
  };
}

/** Calls `refresh` when the user comes back, since another tab or the command line may have changed the library. */
export function useOnReturn(refresh: () => void): void {
  useEffect(() => {
    const listener = () => document.hidden || refresh();
    document.addEventListener("visibilitychange", listener);
    addEventListener("focus", listener);
    return () => {
      document.removeEventListener("visibilitychange", listener);
      removeEventListener("focus", listener);
    };
  });
}
