import "./drop-zone.css";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button } from "./button";
import { Icon } from "./icon";

interface DropZoneProps {
  /** What the file chooser offers, as for an input's `accept`. A drop is not filtered. */
  accept?: string;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

/** Takes files from a chooser, or dropped anywhere in the window, so a view has one at most. */
export function DropZone({ accept, onFiles, children }: DropZoneProps) {
  const input = useRef<HTMLInputElement>(null);
  const [over, setOver] = useState(false);
  useLayoutEffect(() => {
    const follow = (event: DragEvent) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") onFiles([...event.dataTransfer.files]);
    };
    const done = new AbortController();
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, follow, { signal: done.signal });
    }
    return () => done.abort();
  });
  const choose = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const files = [...(currentTarget.files ?? [])];
    currentTarget.value = ""; // So that the same file can be chosen again.
    if (files.length > 0) onFiles(files);
  };

  return (
    <div class={over ? "drop-zone over" : "drop-zone"}>
      <Icon name="download" />
      <div class="spacer">{children}</div>
      <Button onClick={() => input.current?.click()}>Choose files</Button>
      <input ref={input} type="file" accept={accept} multiple hidden onChange={choose} />
    </div>
  );
}
