import { useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import { Failure } from "../../../protocol/failure";
import type { ExportFormat } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { usePerform } from "../../../ui/toast";
import { count } from "../../../ui/wording";
import { Row, Section } from "../settings/section";

/** Downloads an export, but only once all of it has arrived. Returns what to tell the user. */
async function download(format: ExportFormat, signal: AbortSignal): Promise<string> {
  // The browser may keep a Blob on disk, so a large library does not fill the page's memory.
  const parts: Blob[] = [];
  const onPartial = ({ data = "" }) =>
    parts.push(new Blob([Uint8Array.from(atob(data), (byte) => byte.charCodeAt(0))]));
  const { records, bytes } = await call("library.export", { format }, { signal, onPartial });
  const file = new Blob(parts);
  if (file.size !== bytes)
    throw new Failure({ code: "damaged", message: "Part of the export was lost.", fix: "Try again." });

  const day = new Date().toLocaleDateString("sv");
  const link = document.createElement("a");
  link.download = format === "csv" ? `backstory-gems-${day}.csv` : `backstory-${day}.json`;
  link.href = URL.createObjectURL(file);
  link.click();
  URL.revokeObjectURL(link.href);
  const sources = format === "csv" ? "" : ` and ${count(records.source ?? 0, "source")}`;
  return `Exported ${count(records.gem ?? 0, "gem")}${sources}`;
}

function ExportButton({ format, children }: { format: ExportFormat; children: string }) {
  const perform = usePerform();
  const [running, setRunning] = useState<AbortController>();
  const start = async () => {
    const abort = new AbortController();
    setRunning(abort);
    await perform(async () => ({
      text: await download(format, abort.signal).catch((error) =>
        abort.signal.aborted ? "Export cancelled" : Promise.reject(error),
      ),
    }));
    setRunning(undefined);
  };
  return (
    <Button icon={running ? "close" : "download"} onClick={() => (running ? running.abort() : start())}>
      {running ? "Cancel export" : children}
    </Button>
  );
}

export function ExportSection() {
  return (
    <Section title="Export">
      <Row name="Everything" detail="One file that restores this library, without any API key. It is not encrypted.">
        <ExportButton format="archive">Export archive</ExportButton>
      </Row>
      <Row name="Gems only" detail="A table that is safe to open in a spreadsheet. It includes hidden gems.">
        <ExportButton format="csv">Export CSV</ExportButton>
      </Row>
    </Section>
  );
}
