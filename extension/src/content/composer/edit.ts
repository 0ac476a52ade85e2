import { splitPrompt } from "../../protocol/prompt-parts";

/** Replaces the text from `start` up to `end`. */
export interface Edit {
  start: number;
  end: number;
  insert: string;
}

function editLine(from: string, to: string, offset: number): Edit {
  const [old, next] = [[...from], [...to]];
  let start = offset;
  let end = offset + from.length;
  while (old.length > 0 && old[0] === next[0]) {
    start += old.shift()?.length ?? 0;
    next.shift();
  }
  while (old.length > 0 && old.at(-1) === next.at(-1)) {
    end -= old.pop()?.length ?? 0;
    next.pop();
  }
  return { start, end, insert: next.join("") };
}

/**
 * Plans the change from one prompt to another, last edit first. It touches the contexts, the mentions and the gems,
 * and leaves the user's own words alone, so they keep their formatting.
 */
export function planEdits(from: string, to: string): Edit[] {
  const [old, next] = [splitPrompt(from), splitPrompt(to)];
  const [oldLines, nextLines] = [old.words.split("\n"), next.words.split("\n")];
  if (old.words === "" || oldLines.length !== nextLines.length) return [{ start: 0, end: from.length, insert: to }];

  const edits: Edit[] = [];
  let offset = old.contexts.length;
  if (old.contexts !== next.contexts) edits.push({ start: 0, end: offset, insert: next.contexts });
  oldLines.forEach((line, index) => {
    if (line !== nextLines[index]) edits.push(editLine(line, nextLines[index] ?? "", offset));
    offset += line.length + 1;
  });
  // Older ProseMirror takes an edit that adds only a line break for the Enter key, and sends the message.
  if (old.gems.trim() !== next.gems.trim()) {
    edits.push({ start: offset - 1, end: from.length, insert: next.gems.trimEnd() });
  }
  return edits.reverse();
}

/** Whether an editor that holds `actual` holds `wanted`, allowing for how editors store spaces and line ends. */
export function sameText(actual: string, wanted: string): boolean {
  const plain = (text: string) => text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ").trimEnd();
  return plain(actual) === plain(wanted);
}
