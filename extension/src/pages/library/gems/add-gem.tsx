import { useRef, useState } from "preact/hooks";
import { Button, Key } from "../../../ui/button";
import { TextField } from "../../../ui/field";
import { isTyping, useKey } from "../../../ui/keyboard";

export function AddGem({ onAdd }: { onAdd(value: string): Promise<boolean> }) {
  const [value, setValue] = useState("");
  const input = useRef<HTMLInputElement>(null);
  useKey((event) => {
    if (event.key !== "n" || event.ctrlKey || event.metaKey || isTyping(event)) return;
    event.preventDefault();
    input.current?.focus();
  });
  const submit = async (event: Event) => {
    event.preventDefault();
    if (value.trim() === "") return;
    // The field empties at once, ready for the next gem, and gets the text back if it was not saved.
    setValue("");
    if (!(await onAdd(value))) setValue((typedSince) => (typedSince ? `${value} ${typedSince}` : value));
  };
  return (
    <form class="add-gem" onSubmit={submit}>
      <TextField
        label="New gem"
        hideLabel
        icon="plus"
        placeholder="Add a fact, such as “I avoid dairy”"
        inputRef={input}
        value={value}
        onChange={setValue}
      >
        {value.trim() ? (
          <Button variant="primary" submit keyHint="↵">
            Add gem
          </Button>
        ) : (
          <Key>N</Key>
        )}
      </TextField>
    </form>
  );
}
