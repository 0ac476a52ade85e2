import "./passage.css";
import type { ComponentChildren } from "preact";
import type { Passage as Match } from "../protocol/generated";

/** How many characters stay before the first highlight. */
const LEAD = 50;
const LONGEST_WORD = 20;

interface PassageProps {
  passage: Pick<Match, "text" | "highlights" | "page">;
  /** The most characters to show, starting just before the first highlight. */
  length?: number;
}

/** A passage that matched a search, with the matching words marked. It is inline, so it fits in a link or a button. */
export function Passage({ passage: { text, highlights, page }, length = 240 }: PassageProps) {
  // The host counts code points.
  const characters = [...text];
  const first = highlights[0]?.start ?? 0;
  let start = Math.max(0, Math.min(first - Math.min(LEAD, length / 4), characters.length - length)) | 0;
  if (start > 0) start += characters.slice(start, first).findIndex((character) => /\s/.test(character)) + 1;
  let end = Math.min(characters.length, start + length);
  if (end < characters.length) {
    // Ends between words, in a script that has spaces.
    const from = Math.max(start + 1, end - LONGEST_WORD);
    const space = characters.slice(from, end + 1).findLastIndex((character) => /\s/.test(character));
    if (space >= 0) end = from + space;
  }

  const parts: ComponentChildren[] = [];
  let at = start;
  const take = (to: number) => {
    const from = at;
    at = Math.max(from, Math.min(to, end));
    return characters.slice(from, at).join("");
  };
  for (const range of highlights) {
    parts.push(take(range.start));
    const marked = take(range.end);
    if (marked) parts.push(<mark>{marked}</mark>);
  }
  parts.push(take(end));

  return (
    <span class="passage" dir="auto">
      {page ? <span class="passage-page">p. {page} </span> : null}
      {start > 0 && "…"}
      {parts}
      {end < characters.length && "…"}
    </span>
  );
}
