import type { Action, CallOptions, Params, Progress, Reply } from "../protocol/call";
import { Failure } from "../protocol/failure";
import { type Code, pagedFields } from "../protocol/generated";
import { explainDisconnect, timedOut } from "./host-failures";

/** Long enough for the daemon to start on a busy machine. */
const DEFAULT_TIMEOUT_MS = 30_000;
const MAX_RESTARTS = 3;

type Fields = Record<string, unknown>;

export interface HostFrame extends Fields {
  requestId: number | null;
  success: boolean;
  partial?: boolean;
  code?: Code;
  error?: string;
}

export interface HostPort {
  postMessage(request: object): void;
  disconnect(): void;
}

/** Starts a host. `onClose` is called with the browser's error text, unless we disconnect first. */
export type OpenHost = (onFrame: (frame: HostFrame) => void, onClose: (error?: string) => void) => HostPort;

interface Pending {
  receive(frame: HostFrame): void;
  fail(failure: Failure): void;
}

/** One port to the host, shared by all calls. It opens on the first call, and on the first after it closes. */
export class HostConnection {
  private port: HostPort | undefined;
  private readonly pending = new Map<number, Pending>();
  private lastId = 0;
  private framesHeard = 0;

  constructor(
    private readonly open: OpenHost,
    private readonly extensionId: string,
  ) {}

  async call<A extends Action>(action: A, params: Params<A>, options: CallOptions<A> = {}): Promise<Reply<A>> {
    for (let restarts = 0; ; restarts++) {
      try {
        return (await this.readPages(action, params, options)) as Reply<A>;
      } catch (error) {
        // The library changed between two pages, so the listing starts over.
        if (Failure.from(error).code !== "stale_cursor" || restarts === MAX_RESTARTS) throw error;
      }
    }
  }

  private async readPages<A extends Action>(action: A, params: object, options: CallOptions<A>): Promise<object> {
    const field = pagedFields[action as keyof typeof pagedFields];
    let { cursor, ...reply } = await this.exchange({ ...params, action, cursor: undefined }, options);
    if (cursor && field) options.onFirstPage?.({ ...reply } as Reply<A>);
    while (cursor && field) {
      const page = await this.exchange({ ...params, action, cursor }, options);
      const sofar = reply[field];
      reply[field] = Array.isArray(sofar) ? sofar.concat(page[field]) : `${sofar}${page[field]}`;
      cursor = page.cursor;
    }
    return reply;
  }

  private exchange<A extends Action>(request: object, options: CallOptions<A>): Promise<Fields> {
    const { signal, onPartial, timeoutMs = DEFAULT_TIMEOUT_MS } = options;
    if (signal?.aborted) return Promise.reject(Failure.cancelled());
    const id = ++this.lastId;
    return new Promise((resolve, reject) => {
      let timer: ReturnType<typeof setTimeout> | undefined;
      const finish = () => {
        clearTimeout(timer);
        signal?.removeEventListener("abort", onAbort);
        this.pending.delete(id);
      };
      const fail = (failure: Failure) => {
        finish();
        reject(failure);
      };
      const giveUp = (failure: Failure) => {
        fail(failure);
        this.port?.postMessage({ requestId: ++this.lastId, action: "host.cancel", target: id });
      };
      const onAbort = () => giveUp(Failure.cancelled());
      const wait = () => {
        const heard = this.framesHeard;
        clearTimeout(timer);
        timer = setTimeout(() => {
          // One stray byte on the host's stdout silences a port for good, and Chrome reports nothing.
          const portIsDead = this.framesHeard === heard && timeoutMs >= DEFAULT_TIMEOUT_MS;
          if (portIsDead) this.close(timedOut());
          else giveUp(timedOut());
        }, timeoutMs);
      };
      const receive = ({ requestId: _, success, partial, ...fields }: HostFrame) => {
        if (partial) {
          wait();
          onPartial?.(fields as object as Progress<A>);
        } else if (success) {
          finish();
          resolve(fields);
        } else {
          fail(new Failure({ code: fields.code ?? "internal", message: fields.error ?? "The request failed." }));
        }
      };

      this.pending.set(id, { receive, fail });
      signal?.addEventListener("abort", onAbort);
      wait();
      try {
        this.connect().postMessage({ ...request, requestId: id });
      } catch (error) {
        fail(Failure.from(error));
      }
    });
  }

  private connect(): HostPort {
    this.port ??= this.open(
      (frame) => {
        this.framesHeard++;
        if (frame.requestId !== null) this.pending.get(frame.requestId)?.receive(frame);
      },
      (error) => this.close(explainDisconnect(error, this.extensionId)),
    );
    return this.port;
  }

  private close(failure: Failure): void {
    this.port?.disconnect();
    this.port = undefined;
    for (const request of [...this.pending.values()]) request.fail(failure);
  }
}
