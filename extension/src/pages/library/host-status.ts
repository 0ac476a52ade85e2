import { useEffect } from "preact/hooks";
import { call } from "../../protocol/call";
import type { StatusReply } from "../../protocol/generated";
import { type Query, useOnReturn, useQuery } from "../query";

const POLL_MS = 500;

/** The host's status. It is polled only while the host is busy, so that an open tab does not keep the daemon up. */
export function useHostStatus(): Query<StatusReply> {
  const status = useQuery((signal) => call("host.status", {}, { signal }), []);
  const { data, loading } = status;
  const busy = data !== undefined && (data.model.state === "downloading" || data.stats.pendingJobs > 0);
  useOnReturn(status.reload);
  useEffect(() => {
    if (!busy || loading) return;
    const timer = setTimeout(status.reload, POLL_MS);
    return () => clearTimeout(timer);
  }, [busy, loading]);
  return status;
}
