import { useEffect, useState } from "preact/hooks";
import type { Call } from "../../protocol/call";
import { Failure } from "../../protocol/failure";
import type { Passage, Piece, Source } from "../../protocol/generated";
import { chatgpt } from "../../protocol/sites/chatgpt";
import { claude } from "../../protocol/sites/claude";
import { gemini } from "../../protocol/sites/gemini";
import type { Site } from "../../protocol/sites/site";
import { describeAdded } from "../../protocol/summary";
import { copyText } from "../../ui/clipboard";
import { describeFailure } from "../../ui/wording";
import { addressOf } from "../source-address";

const SHOW_MS = 8000;

/** Where a research prompt can be taken, in the order of their keys. */
export const chats = [chatgpt, claude, gemini];

export type Actions = ReturnType<typeof useActions>;

/** What can be done with a result. Those that lead to another tab close the spotlight. */
export function useActions(call: Call, close: () => void) {
  const [outcome, setOutcome] = useState<{ text: string; failed?: boolean }>();
  useEffect(() => {
    if (!outcome || outcome.failed) return;
    const timer = setTimeout(setOutcome, SHOW_MS, undefined);
    return () => clearTimeout(timer);
  }, [outcome]);

  const perform = (action: () => Promise<string>) =>
    void action().then(
      (text) => setOutcome({ text }),
      (error) => setOutcome({ text: describeFailure(Failure.from(error)), failed: true }),
    );
  const leaveFor = (openTab: () => Promise<unknown>) =>
    void openTab().then(close, (error) => setOutcome({ text: describeFailure(Failure.from(error)), failed: true }));
  const show = async (url: string) => {
    const { windowId } = await chrome.tabs.create({ url });
    await chrome.windows.update(windowId, { focused: true });
  };

  return {
    outcome,
    clearOutcome: () => setOutcome(undefined),
    open: (source: Source, passage?: Passage) =>
      leaveFor(() => {
        const saved = () => show(`/library.html#sources/${source.contextId}`);
        // The browser opens a local PDF only for an extension that is allowed file addresses.
        if (source.url.startsWith("file:") && source.kind !== "pdf") return saved();
        return show(addressOf(source, passage)).catch(saved);
      }),
    openSettings: () => leaveFor(() => show("/library.html#settings/language-model")),
    handOff: ({ host }: Site, prompt: string) => leaveFor(() => call("chat.open", { to: host, prompt })),
    add: ({ contextId }: Source, passage?: Passage) =>
      perform(async () => {
        const piece: Piece = passage
          ? { contextId, type: "semanticChunk", chunkId: passage.chunkId }
          : { contextId, type: "fullDocument" };
        const { site } = await call("chat.add", { piece });
        return describeAdded(passage ? "Passage" : "Source", site);
      }),
    copy: (text: string, done: string) =>
      setOutcome(copyText(text) ? { text: done } : { text: "The browser did not allow copying.", failed: true }),
  };
}
