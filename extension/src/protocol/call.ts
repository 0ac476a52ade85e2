import type { CaptureActions } from "./capture";
import type { ChatActions } from "./chat-actions";
import { Failure, type FailureFields } from "./failure";
import type { Actions as HostActions, Partials } from "./generated";

type Actions = HostActions & ChatActions & CaptureActions;

export type Action = keyof Actions;
export type Params<A extends Action> = Actions[A]["params"];
export type Reply<A extends Action> = Actions[A]["reply"];
export type Progress<A extends Action> = A extends keyof Partials ? Partials[A] : never;

export interface CallOptions<A extends Action> {
  /** Aborting cancels the request in the host. */
  signal?: AbortSignal;
  /** Receives the progress or streamed text that comes before the reply. */
  onPartial?: (partial: Progress<A>) => void;
  /** Receives the start of a reply that takes several pages, to show while the rest comes. */
  onFirstPage?: (start: Reply<A>) => void;
  /** How long the host may stay silent. Each partial frame and each page starts the wait again. */
  timeoutMs?: number;
}

/** Asks the host, and resolves to the whole reply however many pages it took. Rejects with a Failure. */
export type Call = <A extends Action>(action: A, params: Params<A>, options?: CallOptions<A>) => Promise<Reply<A>>;

/** Each call has a port to the worker of its own, so closing the port, or the page, cancels the call. */
export const CALL_PORT = "call";

export interface CallRequest {
  action: Action;
  params: object;
  timeoutMs?: number;
  wantsFirstPage?: boolean;
  /** Proves that an embedded frame was made by our content script. */
  pass?: string;
}

export type CallEvent = { partial: object } | { firstPage: object } | { reply: object } | { failure: FailureFields };

const interrupted = () =>
  new Failure({ code: "interrupted", message: "The extension restarted before it could answer.", fix: "Try again." });

/** Returns the way to the host for an embedded frame that holds `pass`. */
export function callWithPass(pass: string | undefined): Call {
  return <A extends Action>(
    action: A,
    params: Params<A>,
    { signal, onPartial, onFirstPage, timeoutMs }: CallOptions<A> = {},
  ) =>
    new Promise<Reply<A>>((resolve, reject) => {
      if (signal?.aborted) return reject(Failure.cancelled());
      const port = chrome.runtime.connect({ name: CALL_PORT });
      const finish = (settle: () => void) => {
        signal?.removeEventListener("abort", cancel);
        port.disconnect();
        settle();
      };
      const cancel = () => finish(() => reject(Failure.cancelled()));
      signal?.addEventListener("abort", cancel);
      port.onMessage.addListener((event: CallEvent) => {
        if ("partial" in event) onPartial?.(event.partial as Progress<A>);
        else if ("firstPage" in event) onFirstPage?.(event.firstPage as Reply<A>);
        else if ("reply" in event) finish(() => resolve(event.reply as Reply<A>));
        else finish(() => reject(new Failure(event.failure)));
      });
      port.onDisconnect.addListener(() => {
        void chrome.runtime.lastError; // Reading it keeps Chrome from logging it as unhandled.
        finish(() => reject(interrupted()));
      });
      port.postMessage({ action, params, timeoutMs, pass, wantsFirstPage: !!onFirstPage } satisfies CallRequest);
    });
}

/** The way to the host for extension pages and content scripts. */
export const call = callWithPass(undefined);
