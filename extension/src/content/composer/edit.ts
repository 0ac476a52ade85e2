/** Replaces everything from `start` to the end of a text. */
export interface Edit {
  start: number;
  insert: string;
}

/** Plans the change from one text to another. The whole lines that they open with are left alone. */
export function planEdit(from: string, to: string): Edit {
  const fromLines = from.split("\n");
  const toLines = to.split("\n");
  let shared = 0;
  while (shared < fromLines.length && fromLines[shared] === toLines[shared]) shared++;
  const start = fromLines.slice(0, shared).join("\n").trimEnd().length;
  const insert = to.slice(start);
  // Older ProseMirror takes an edit that adds only a line break for the Enter key, and sends the message.
  return { start, insert: insert.trim() === "" ? "" : insert };
}

/** Whether an editor that holds `actual` holds `wanted`, allowing for how editors store spaces and line ends. */
export function sameText(actual: string, wanted: string): boolean {
  const plain = (text: string) => text.replace(/\r\n?/g, "\n").replaceAll("\u00a0", " ").trimEnd();
  return plain(actual) === plain(wanted);
}
