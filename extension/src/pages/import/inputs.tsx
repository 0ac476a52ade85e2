import { useState } from "preact/hooks";
import type { ReadAs } from "../../protocol/generated";
import { Button, CopyButton } from "../../ui/button";
import { DropZone } from "../../ui/drop-zone";
import { Select, TextArea } from "../../ui/field";
import { usePageState } from "../page-state";
import { pasted, startImport } from "./run";

/** Asks an assistant for its memory, in a form that the importer reads and that makes good gems. */
const MEMORY_PROMPT =
  "List everything you have saved or remember about me, including my custom instructions. " +
  "Put the list in one code block, one fact per line, each starting with a dash. " +
  "Write each in the first person, as I would say it, such as “I live in Leeds”. Leave out guesses.";

export function PasteForm() {
  const text = usePageState(pasted);
  const submit = (event: Event) => {
    event.preventDefault();
    void startImport([text]);
  };
  return (
    <form class="paste-form" onSubmit={submit}>
      <div class="memory-prompt">
        <div>
          <h2>Ask ChatGPT, Claude or Gemini what it remembers</h2>
          <p class="soft">{MEMORY_PROMPT}</p>
        </div>
        <CopyButton text={MEMORY_PROMPT}>Copy prompt</CopyButton>
      </div>
      <TextArea
        label="Paste its answer, or any list of facts"
        placeholder={"- I live in Leeds\n- I avoid dairy"}
        value={text}
        onChange={(typed) => pasted.set(typed)}
      />
      <Button variant="primary" submit disabled={text.trim() === ""}>
        Review facts
      </Button>
    </form>
  );
}

export function FileDrop() {
  const [as, setAs] = useState<ReadAs | "">("");
  return (
    <div class="file-drop">
      <DropZone onFiles={(files) => startImport(files, { as: as || undefined })}>
        <strong>Drop files anywhere on this page.</strong> Exports of ChatGPT, Claude, Gemini, mem0, OpenMemory, Data
        Gems or Backstory; lists, CSV, bookmarks and documents.
      </DropZone>
      <Select<ReadAs | "">
        label="Read a text file"
        options={[
          ["", "By what it looks like"],
          ["gems", "As a list of gems"],
          ["source", "As a source"],
        ]}
        value={as}
        onChange={setAs}
      />
    </div>
  );
}
