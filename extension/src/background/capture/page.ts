import { Failure } from "../../protocol/failure";
import type { Reader, ReaderGlobal } from "../../protocol/reader";

const closed = () =>
  new Failure({ code: "unsupported", message: "The browser does not let extensions read this page." });
const left = () => new Failure({ code: "interrupted", message: "The page closed before it was read." });

/** One document with the reader in it. If its tab moves on, asking fails instead of reading the next page. */
export class Page {
  private constructor(
    private readonly tabId: number,
    readonly documentId: string,
  ) {}

  /** Needs activeTab or the optional host permission. */
  static async open({ id: tabId }: chrome.tabs.Tab, frameId = 0): Promise<Page> {
    if (tabId === undefined) throw closed();
    const [injected] = await chrome.scripting
      .executeScript({ target: { tabId, frameIds: [frameId] }, files: ["reader.js"], injectImmediately: true })
      .catch(() => []);
    if (!injected) throw closed();
    return new Page(tabId, injected.documentId);
  }

  async ask<Method extends keyof Reader>(
    method: Method,
    ...args: Parameters<Reader[Method]>
  ): Promise<Awaited<ReturnType<Reader[Method]>>> {
    const [injected] = await chrome.scripting
      .executeScript({
        target: { tabId: this.tabId, documentIds: [this.documentId] },
        func: (name: keyof Reader, values: unknown[]) => (globalThis as ReaderGlobal).askReader?.(name, values),
        args: [method, args],
        injectImmediately: true,
      })
      .catch(() => []);
    const answer = injected?.result;
    if (!answer) throw left();
    if ("failure" in answer) throw new Failure(answer.failure);
    return answer.value as Awaited<ReturnType<Reader[Method]>>;
  }
}
