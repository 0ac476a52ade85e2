import { useRef } from "preact/hooks";
import { Key } from "./button";
import { TextField } from "./field";
import { isTyping, moveBetweenRows, useKey } from "./keyboard";

interface ListSearchProps {
  label: string;
  placeholder: string;
  value: string;
  onChange(value: string): void;
  /** The selector of the list's rows, and of what takes the focus in one. */
  rows: [row: string, target: string];
}

/** A list's search box, and its keys while it is on show: / to search, Escape to clear, and the arrows for rows. */
export function ListSearch({ rows, ...field }: ListSearchProps) {
  const input = useRef<HTMLInputElement>(null);
  useKey((event) => {
    if (!input.current?.checkVisibility()) return;
    const inBox = event.target === input.current;
    if (event.key === "/" && !isTyping(event)) {
      event.preventDefault();
      input.current.focus();
    } else if (event.key === "Escape" && inBox) field.onChange("");
    else if (inBox || !isTyping(event)) moveBetweenRows(event, ...rows);
  });
  return (
    <TextField {...field} hideLabel icon="search" inputRef={input}>
      <Key>/</Key>
    </TextField>
  );
}
