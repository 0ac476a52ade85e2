/** An @ and what follows it, up to the caret. */
export interface TypedMention {
  start: number;
  end: number;
  query: string;
}

// An @ straight after a Latin, Greek or Cyrillic letter is part of an address. Scripts without spaces need none.
const MENTION =
  /(?<![\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\d/._+@-])[@＠](?:["“]([^"”\n]{0,80})|((?:[^\s@＠"“]+ ){0,3}[^\s@＠"“]+ ?))$/u;
const LOOK_BACK = 90;

/** Finds the mention that is being typed: up to four words, or an open quotation. */
export function mentionAt(text: string, caret: number): TypedMention | undefined {
  const match = MENTION.exec(text.slice(Math.max(0, caret - LOOK_BACK), caret).replaceAll("\u00a0", " "));
  return match ? { start: caret - match[0].length, end: caret, query: match[1] ?? match[2] ?? "" } : undefined;
}
