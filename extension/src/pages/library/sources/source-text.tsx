import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { ShowMore } from "../../../ui/long-list";

const BLOCK_LENGTH = 6000;
const BLOCKS = 4;

interface Block {
  text: string;
  /** Set on the first block of a PDF page. */
  page?: number;
}

/** Cuts a text at its pages, whose starts count code points, and then at line ends. */
function toBlocks(text: string, pageStarts: number[] = []): Block[] {
  let [offset, characters] = [0, 0];
  const starts = pageStarts.map((start) => {
    for (; characters < start; characters++) offset += (text.codePointAt(offset) ?? 0) > 0xffff ? 2 : 1;
    return offset;
  });
  return (starts.length > 0 ? starts : [0]).flatMap((start, index) => {
    const blocks: Block[] = [];
    const end = starts[index + 1] ?? text.length;
    for (let at = start; at < end; ) {
      let part = text.slice(at, Math.min(end, at + BLOCK_LENGTH));
      if (at + part.length < end) {
        const lineEnd = part.lastIndexOf("\n") + 1 || part.lastIndexOf(" ") + 1;
        part = lineEnd > 0 ? part.slice(0, lineEnd) : part.replace(/[\ud800-\udbff]$/, "");
      }
      blocks.push({ text: part, page: at === start && starts.length > 0 ? index + 1 : undefined });
      at += part.length;
    }
    return blocks;
  });
}

/** The stored text marks its headings as Markdown does. */
function withHeadings(text: string): ComponentChildren {
  return text.split(/^#{1,6} (.+)$/m).map((part, index) => (index % 2 ? <strong key={index}>{part}</strong> : part));
}

/** Draws a long text a few blocks at a time, as the reader gets to them. */
export function SourceText({ text, pageStarts }: { text: string; pageStarts?: number[] }) {
  const blocks = useMemo(() => toBlocks(text, pageStarts), [text, pageStarts]);
  const [shown, setShown] = useState(BLOCKS);
  return (
    <>
      {blocks.slice(0, shown).map((block, index) => (
        <div key={index} class="source-block">
          {block.page && <h3>Page {block.page}</h3>}
          <p class="user-text">{withHeadings(block.text)}</p>
        </div>
      ))}
      {shown < blocks.length && <ShowMore shown={shown} onMore={() => setShown(shown + BLOCKS)} />}
    </>
  );
}
