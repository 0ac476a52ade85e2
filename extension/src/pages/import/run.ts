// One import at a time, from reading through choosing to its counts. It goes on while the user looks at other views.
import { call } from "../../protocol/call";
import { Failure } from "../../protocol/failure";
import type { Fact, ImportCounts, ImportParams, ImportReport } from "../../protocol/generated";
import { upload } from "../../protocol/upload";
import { describeFailure } from "../../ui/wording";
import { PageState } from "../page-state";
import { addCounts, leftOut, nothingYet } from "./tally";

const FACTS_PER_REQUEST = 1000;
/** The host says nothing while it reads one long document. */
const PATIENCE_MS = 600_000;

/** A file, or pasted text. */
export type Input = File | string;

export type Options = Pick<ImportParams, "as" | "forgotten">;

/** What has come of an import so far. */
export interface Result {
  counts: ImportCounts;
  /** The inputs that were understood. */
  read: ({ name: string } & Pick<ImportReport, "formats" | "as" | "notes">)[];
  cancelled?: boolean;
  /** The input that a cancel interrupted. What the host had saved of it is not in the counts. */
  stoppedIn?: string;
  /** Imports the same again, and lets in what the user once deleted. */
  includeDeleted(): void;
}

export type Phase =
  | { name: "idle" }
  | { name: "working"; doing: string; done: number; total: number; cancel(): void }
  | { name: "choosing"; result: Result; facts: Fact[] }
  | { name: "finished"; result: Result };

export const phase = new PageState<Phase>({ name: "idle" });
/** What is in the box for pasting. It stays until its facts are saved. */
export const pasted = new PageState("");

const PASTED = "Pasted text";
const nameOf = (input: Input) => (typeof input === "string" ? PASTED : input.name);

function startWork() {
  const abort = new AbortController();
  const { signal } = abort;
  const show = (doing: string, done = 0, total = 0) =>
    signal.aborted || phase.set({ name: "working", doing, done, total, cancel: () => abort.abort() });
  return { signal, show };
}

async function read(input: Input, options: Options, label: string, { signal, show }: ReturnType<typeof startWork>) {
  show(`Reading ${label}`);
  const onProgress = (sent: number) => show(`Reading ${label}`, sent, (input as File).size);
  const content =
    typeof input === "string"
      ? { text: input }
      : { name: input.name, ...(await upload(call, input, { signal, onProgress })) };
  show(`Checking ${label}`);
  return call(
    "library.import",
    { ...content, ...options },
    {
      signal,
      timeoutMs: PATIENCE_MS,
      onPartial: ({ done, total }) => show(`${total ? "Importing" : "Checking"} ${label}`, done, total),
    },
  );
}

function explain(error: unknown): string {
  if (!(error instanceof DOMException)) return describeFailure(Failure.from(error));
  return "The browser could not read it. For a folder, drop the files in it, or run “backstory import” on it.";
}

/** Saves the sources in the inputs, and puts their facts to the user. One that is refused does not stop the rest. */
export async function startImport(inputs: Input[], options: Options = {}): Promise<void> {
  const work = startWork();
  const result: Result = {
    counts: nothingYet,
    read: [],
    includeDeleted: () => startImport(inputs, { ...options, forgotten: true }),
  };
  let facts: Fact[] = [];
  for (const [index, input] of inputs.entries()) {
    const name = nameOf(input);
    try {
      const label = inputs.length > 1 ? `${name} (${index + 1} of ${inputs.length})` : name.replace(PASTED, "the text");
      const report = await read(input, options, label, work);
      result.counts = addCounts(result.counts, report);
      result.read.push({ name, formats: report.formats, as: report.as, notes: report.notes });
      facts = facts.concat(report.facts);
    } catch (error) {
      if (work.signal.aborted)
        return phase.set({ name: "finished", result: { ...result, cancelled: true, stoppedIn: name } });
      result.counts = addCounts(result.counts, leftOut("failed", explain(error), [name]));
    }
  }
  phase.set(facts.length > 0 ? { name: "choosing", result, facts } : { name: "finished", result });
}

/** Saves the facts that the user kept. A cancel takes effect between requests, so the counts stay exact. */
export async function saveFacts(result: Result, kept: Fact[], dropped: Fact[]): Promise<void> {
  const { signal, show } = startWork();
  const values = (facts: Fact[]) => facts.map(({ value }) => value);
  let counts = addCounts(result.counts, leftOut("skipped", "not chosen", values(dropped)));
  let done = 0;
  for (; done < kept.length && !signal.aborted; done += FACTS_PER_REQUEST) {
    show("Saving gems", done, kept.length);
    const gems = kept.slice(done, done + FACTS_PER_REQUEST);
    const saved = await call("contextEngine.addGems", { gems }, { timeoutMs: PATIENCE_MS }).catch((error) =>
      leftOut("failed", explain(error), values(gems)),
    );
    counts = addCounts(counts, saved);
  }
  const cancelled = done < kept.length;
  counts = addCounts(counts, leftOut("skipped", "the import was cancelled", values(kept.slice(done))));
  if (result.read[0]?.name === PASTED && counts.imported > 0 && counts.failed === 0 && !cancelled) pasted.set("");
  phase.set({ name: "finished", result: { ...result, counts, cancelled } });
}

addEventListener("beforeunload", (event) => {
  if (phase.get().name === "working") event.preventDefault();
});
