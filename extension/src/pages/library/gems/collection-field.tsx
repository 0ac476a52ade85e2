import { useId, useMemo } from "preact/hooks";
import type { Gem } from "../../../protocol/generated";
import { TextField } from "../../../ui/field";
import { listCollections } from "./filter";

interface CollectionFieldProps {
  label: string;
  placeholder?: string;
  /** Their collections are suggested. */
  gems: Gem[] | undefined;
  value: string;
  onChange(value: string): void;
}

export function CollectionField({ gems, ...field }: CollectionFieldProps) {
  const id = useId();
  const collections = useMemo(() => listCollections(gems ?? []), [gems]);
  return (
    <TextField {...field} list={id}>
      <datalist id={id}>
        {collections.map(({ name }) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </TextField>
  );
}
