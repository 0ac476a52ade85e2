// The reader. The worker puts it into a page that is to be read, and it only ever answers.
import { Failure } from "../../protocol/failure";
import type { PageKind, Reader, ReaderGlobal } from "../../protocol/reader";
import { siteAt } from "../../protocol/sites";
import { partsOf } from "../../protocol/upload";
import { conversationAddress, hasTurns, readTurns, whyChatIsPrivate } from "./conversation";
import { readHtml } from "./html";
import { findSecretField } from "./secrets";
import { hasSelection, readSelection } from "./selection";

const site = siteAt(location.hostname);
let file: Blob | undefined;
let revision = 0;
// It watches only until the first change, so a busy page pays for one callback for each time that it is asked.
const changes = new MutationObserver(() => {
  revision++;
  changes.disconnect();
});

function kind(): PageKind {
  if (document.contentType === "application/pdf") return "pdf";
  return site && hasTurns(site) ? "conversation" : "page";
}

function whyPrivate(): string | undefined {
  const field = findSecretField();
  return field ? `This page has a ${field} field.` : site && whyChatIsPrivate(site);
}

/** The viewer keeps its bytes to itself. Fetched from here, they come with the tab's own cookies and cache. */
async function fetchPdf(): Promise<Blob> {
  const response = await fetch(location.href, { cache: "force-cache" }).catch(() => undefined);
  const blob = response?.ok ? await response.blob().catch(() => undefined) : undefined;
  // An expired link often answers with a sign-in page.
  if (blob && (await blob.slice(0, 1024).text()).includes("%PDF-")) return blob;
  throw new Failure({ code: "needs_file", message: "The site would not send this PDF a second time." });
}

const reader: Reader = {
  facts() {
    changes.observe(document, { childList: true, characterData: true, subtree: true });
    return { kind: kind(), private: whyPrivate(), hasSelection: hasSelection(), revision };
  },
  address: () => (site && hasTurns(site) ? conversationAddress(site) : location.href),
  async content(unasked) {
    if (unasked !== null) {
      const reason = location.href === unasked ? whyPrivate() : "The page changed its address.";
      if (reason) throw new Failure({ code: "skipped", message: reason });
    }
    const page = { url: reader.address(), title: document.title };
    if (kind() === "pdf") {
      file = await fetchPdf();
      return { url: page.url, fileSize: file.size };
    }
    if (site && hasTurns(site)) return { ...page, kind: "conversation", batches: readTurns(site) };
    if (/^text\/(?!html)|json/.test(document.contentType)) {
      return { ...page, text: document.querySelector("pre")?.textContent ?? "" };
    }
    return { ...page, html: readHtml() };
  },
  selection: readSelection,
  part(start, end) {
    if (!file) throw new Failure({ code: "interrupted", message: "The PDF is no longer held.", fix: "Try again." });
    const { size, read } = partsOf(file);
    if (end === size) file = undefined;
    return read(start, end);
  },
};

(globalThis as ReaderGlobal).askReader ??= async (method, args) => {
  try {
    return { value: await Reflect.apply(reader[method], reader, args) };
  } catch (error) {
    return { failure: Failure.from(error).fields };
  }
};
