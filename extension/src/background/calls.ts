import type { CallEvent, CallRequest } from "../protocol/call";
import { Failure } from "../protocol/failure";
import { admit, type Gate } from "./access";
import { answer } from "./answer";

/** Answers the one call that arrives on `port`, and cancels it if the port closes first. */
export function serveCall(port: chrome.runtime.Port, gate: Gate): void {
  const closed = new AbortController();
  const { signal } = closed;
  const send = (event: CallEvent) => signal.aborted || port.postMessage(event);
  port.onDisconnect.addListener(() => {
    void chrome.runtime.lastError; // Set when the page went into the back/forward cache.
    closed.abort();
  });
  port.onMessage.addListener(async (request: CallRequest) => {
    try {
      const params = await admit(request, port.sender ?? {}, gate);
      const options = {
        signal,
        timeoutMs: request.timeoutMs,
        onPartial: (partial: object) => send({ partial }),
        onFirstPage: (firstPage: object) => request.wantsFirstPage && send({ firstPage }),
      };
      const { id, url } = port.sender?.tab ?? {};
      const tab = id !== undefined && url?.startsWith("http") ? { id, url } : undefined;
      send({ reply: await answer(request.action, params, tab, options) });
    } catch (error) {
      send({ failure: Failure.from(error).fields });
    }
  });
}
