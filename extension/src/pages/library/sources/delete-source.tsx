import { useLayoutEffect, useRef } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { Source } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { usePerform } from "../../../ui/toast";
import { quote } from "../../../ui/wording";

interface DeleteSourceProps {
  source: Source;
  onCancel(): void;
  onDeleted(): void;
}

/** Asks first, since a deleted source is forgotten everywhere and cannot be brought back. */
export function DeleteSource({ source, onCancel, onDeleted }: DeleteSourceProps) {
  const perform = usePerform();
  const box = useRef<HTMLFieldSetElement>(null);
  useLayoutEffect(() => box.current?.querySelector("button")?.focus(), []);
  const remove = () =>
    perform(async () => {
      await call("sources.delete", { contextId: source.contextId });
      onDeleted();
      return { text: `Deleted ${quote(source.title)}` };
    });
  return (
    <fieldset
      ref={box}
      class="delete-source tone-danger"
      aria-label={`Delete ${quote(source.title)}`}
      onKeyDown={(event) => event.key === "Escape" && onCancel()}
    >
      <p class="spacer">Delete this source, with its text and selections? This cannot be undone.</p>
      <Button onClick={onCancel}>Keep</Button>
      <Button icon="trash" onClick={remove}>
        Delete for good
      </Button>
    </fieldset>
  );
}
