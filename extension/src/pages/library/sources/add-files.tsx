import { useRef, useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import { Failure } from "../../../protocol/failure";
import { EXTRACT_TIMEOUT_MS, upload } from "../../../protocol/upload";
import { Button } from "../../../ui/button";
import { Tag, type Tone } from "../../../ui/chip";
import { DropZone } from "../../../ui/drop-zone";
import { Progress } from "../../../ui/progress";
import { count, describeFailure, quote } from "../../../ui/wording";
import { useQuery } from "../../query";

interface Drop {
  file: File;
  label: string;
  tone: Tone;
  /** Why it was refused. */
  reason?: string;
  sentBytes?: number;
  done?: boolean;
}

/** Saves one file as a source, under `url` if it stands in for a tab. */
async function add(file: File, url: string | undefined, update: (change: Partial<Drop>) => void): Promise<void> {
  try {
    update({ label: "Reading", tone: "accent" });
    const content = await upload(call, file, { onProgress: (sentBytes) => update({ sentBytes }) }).catch((error) => {
      // The browser hands over a dropped folder as a file that cannot be read.
      if (!(error instanceof DOMException)) throw error;
      throw new Failure({ code: "unsupported", message: "This could not be read. If it is a folder, drop its files." });
    });
    const params = { ...content, name: file.name, url, as: "source" } as const;
    const { imported, failed, facts } = await call("library.import", params, { timeoutMs: EXTRACT_TIMEOUT_MS });
    // An export from another product can hold more than sources.
    const reason =
      failed + facts.length > 0
        ? "There is more in this file. Open it under Import and export to see the rest."
        : undefined;
    update(imported > 0 ? { label: "Added", tone: "good", reason } : { label: "Nothing new", tone: "neutral", reason });
  } catch (error) {
    update({ label: "Not added", tone: "danger", reason: describeFailure(Failure.from(error)) });
  }
  update({ done: true });
}

function summarise(drops: Drop[]): string {
  const done = drops.filter(({ done }) => done).length;
  if (done < drops.length) return `Reading file ${done + 1} of ${drops.length}`;
  return `${drops.filter(({ tone }) => tone === "good").length} of ${count(drops.length, "file")} added`;
}

/** Takes dropped files one at a time, each with its own outcome. `tabId` names a tab whose file could not be read. */
export function AddFiles({ tabId, onAdded }: { tabId?: number; onAdded(): void }) {
  const [drops, setDrops] = useState<Drop[]>([]);
  const queue = useRef(Promise.resolve());
  const tab = useQuery(async () => (tabId === undefined ? undefined : call("capture.status", { tabId })), [tabId]).data;

  const take = (files: File[]) => {
    const url = files.length === 1 && tab?.url && !tab.url.startsWith("blob:") ? tab.url : undefined;
    if (tabId !== undefined) location.replace("#sources");
    setDrops((all) => [...all, ...files.map((file): Drop => ({ file, label: "Waiting", tone: "neutral" }))]);
    for (const file of files) {
      const update = (change: Partial<Drop>) =>
        setDrops((all) => all.map((drop) => (drop.file === file ? { ...drop, ...change } : drop)));
      queue.current = queue.current.then(() => add(file, url, update)).then(onAdded);
    }
  };

  return (
    <>
      <DropZone accept=".pdf,.html,.htm,.txt,.md,.markdown" onFiles={take}>
        {tab?.url
          ? `Drop the file for ${quote(tab.title)} here. If it is on the web, download it first.`
          : "Drop PDFs, saved web pages, text or Markdown here."}
      </DropZone>
      {drops.length > 0 && (
        <section class="drops" aria-label="Added files">
          <header>
            <p class="spacer" role="status">
              {summarise(drops)}
            </p>
            {drops.every(({ done }) => done) && (
              <Button variant="ghost" onClick={() => setDrops([])}>
                Clear this list
              </Button>
            )}
          </header>
          <ul>
            {drops.map(({ file, label, tone, reason, sentBytes, done }, index) => (
              <li key={index}>
                <div class="spacer">
                  <p dir="auto">{file.name}</p>
                  {reason && <p class="soft">{reason}</p>}
                  {!done && sentBytes && <Progress label={`Sending ${file.name}`} done={sentBytes} total={file.size} />}
                </div>
                <Tag tone={tone}>{label}</Tag>
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
