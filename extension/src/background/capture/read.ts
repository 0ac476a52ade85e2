// Turns a tab into the parameters of `sources.index` and `documents.open`. Everything here rejects with a Failure.
import { FILES } from "../../protocol/capture";
import { Failure } from "../../protocol/failure";
import type { IndexParams } from "../../protocol/generated";
import { upload } from "../../protocol/upload";
import { host } from "../host";
import { Page } from "./page";

type Tab = chrome.tabs.Tab;
export type Selected = Partial<Pick<chrome.contextMenus.OnClickData, "selectionText" | "frameId" | "editable">>;

const call = host.call.bind(host);

/** The tab's address, if the library can hold it. The browser hides it from us until the user acts on that tab. */
function addressOf({ url = "" }: Tab): string {
  if (/^(https?|file):/.test(url)) return url;
  if (url.startsWith("blob:")) {
    throw new Failure({ code: "needs_file", message: "This document has no address that it can be saved under." });
  }
  throw new Failure({ code: "unsupported", message: "Only web pages and files can be saved." });
}

/** A page cannot fetch a file, not even itself. The worker can, if the user has allowed it. */
async function readFile(url: string): Promise<IndexParams> {
  if (!(await chrome.permissions.contains(FILES)) || !(await chrome.extension.isAllowedFileSchemeAccess())) {
    throw new Failure({ code: "needs_file", message: "Backstory is not allowed to read files on this computer." });
  }
  const blob = await fetch(url)
    .then((response) => response.blob())
    .catch(() => {
      throw new Failure({ code: "needs_file", message: "This file could not be read. It may have been moved." });
    });
  return { url, ...(await upload(call, blob)) };
}

/** Reads a page. `unasked` is the address at which it was cleared, when the user did not ask for this one page. */
export async function readPage(page: Page, unasked: string | null = null): Promise<IndexParams> {
  const { fileSize, ...content } = await page.ask("content", unasked);
  if (fileSize === undefined) return content;
  return {
    ...content,
    ...(await upload(call, { size: fileSize, read: (start, end) => page.ask("part", start, end) })),
  };
}

/** Reads the page, PDF or conversation in a tab, because the user asked. Use the result at once: an upload expires. */
export async function readTab(tab: Tab): Promise<IndexParams> {
  const url = addressOf(tab);
  if (!url.startsWith("file:")) return readPage(await Page.open(tab));
  const page = await Page.open(tab).catch(() => undefined);
  return page && (await page.ask("facts")).kind !== "pdf" ? readPage(page) : readFile(url);
}

/** Reads what is selected in a tab, along with the whole document if it can, so that the host finds its place. */
export async function readSelection(tab: Tab, info: Selected = {}): Promise<IndexParams> {
  if (info.editable) throw new Failure({ code: "skipped", message: "What is typed into a form is never saved." });
  const url = addressOf(tab);
  // The PDF viewer and frames from other sites are closed to the reader, so there the menu's text is all there is.
  const placed = await Page.open(tab, Math.max(0, info.frameId ?? 0))
    .then((page) => page.ask("selection"))
    .catch(() => null);
  const selection = placed ?? (info.selectionText ? { text: info.selectionText } : undefined);
  if (!selection) throw new Failure({ code: "no_text", message: "Nothing is selected." });
  const { kind: _, ...whole } = await readTab(tab).catch((): IndexParams => ({ url }));
  return { ...whole, selection };
}
