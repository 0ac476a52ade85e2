import { useState } from "preact/hooks";
import type { Gem, GemFields, SemanticType } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { Select, TextArea, TextField } from "../../../ui/field";
import { day } from "../../../ui/wording";
import { typeOptions } from "./filter";

interface GemEditorProps {
  gem: Gem;
  onSave(fields: GemFields): Promise<boolean>;
  onDone(): void;
}

/** Edits a gem in place. Only what changed is saved, so automatic labels stay automatic. */
export function GemEditor({ gem, onSave, onDone }: GemEditorProps) {
  const [initial] = useState({
    value: gem.value,
    collections: gem.collections.join(", "),
    type: gem.autoType ? ("" as const) : gem.semanticType,
  });
  const [value, setValue] = useState(initial.value);
  const [collections, setCollections] = useState(initial.collections);
  const [type, setType] = useState(initial.type);

  const save = async (event: Event) => {
    event.preventDefault();
    const fields: GemFields = {};
    if (value !== initial.value) fields.value = value;
    if (collections !== initial.collections) fields.collections = collections.split(",").filter((name) => name.trim());
    // The host takes an empty type, like empty collections, as a request for an automatic one.
    if (type !== initial.type) fields.semanticType = type as SemanticType;
    if (Object.keys(fields).length === 0 || (await onSave(fields))) onDone();
  };
  const onKeyDown = (event: KeyboardEvent) => {
    if (event.isComposing) return;
    if (event.key === "Escape") onDone();
    else if (event.key === "Enter" && !event.shiftKey && event.target instanceof HTMLTextAreaElement) void save(event);
  };

  return (
    <form class="gem-editor" aria-label="Edit gem" onSubmit={save} onKeyDown={onKeyDown}>
      <TextArea label="Gem" value={value} onChange={setValue} />
      <TextField
        label="Collections"
        hint="Separate them with commas, or leave this empty to have them chosen."
        placeholder="Automatic"
        value={collections}
        onChange={setCollections}
      />
      <Select<SemanticType | "">
        label="Type"
        hint="A constraint that fits is never crowded out."
        options={[["", gem.autoType ? `Automatic (${gem.semanticType})` : "Automatic"], ...typeOptions]}
        value={type}
        onChange={setType}
      />
      <footer>
        <span class="soft spacer">Added {day(gem.createdAt)}</span>
        <Button keyHint="Esc" onClick={onDone}>
          Cancel
        </Button>
        <Button variant="primary" keyHint="↵" submit>
          Save
        </Button>
      </footer>
    </form>
  );
}
