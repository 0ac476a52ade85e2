// The address that opens a source at one of its passages or selections.

import type { Passage, Selection, Source } from "../protocol/generated";

/** Each is a directive of its own, so that the rest still match when the page has changed under one. */
const SENTENCES = 3;
/** A longer sentence is named by this many words at each end. */
const END_WORDS = 5;

/** A line's text or a table's cell, without the heading, list and code markers that only the stored text has. */
const BLOCK = /(?:^[ \t]*(?:(?:#{1,6}|-|\d+\.) |```.*$)?| \| )(.*?)(?= \| |$)/dgm;

const sentences = new Intl.Segmenter(undefined, { granularity: "sentence" });
const words = new Intl.Segmenter(undefined, { granularity: "word" });

export function addressOf(source: Pick<Source, "url" | "kind">, passage?: Passage): string {
  if (!passage) return source.url;
  if (passage.page) return atPage(source.url, passage.page);
  return atText(source.url, source.kind === "pdf" ? [] : bestSentences(passage).map(endsOf));
}

/** Unlike a passage's, it marks the whole of the selection. */
export function addressOfSelection(url: string, { text, page }: Selection): string {
  if (page) return atPage(url, page);
  // Each term must lie within one block of the page.
  const lines = text.split("\n").map((line) => line.trim().split(/\s+/));
  const [first = [], last = []] = [lines[0], lines.at(-1)];
  const terms = lines.length === 1 && first.length <= 16 ? [first] : [first.slice(0, 8), last.slice(-8)];
  return atText(url, [terms.map((term) => term.join(" "))]);
}

const atPage = (url: string, page: number) => `${url.split("#")[0]}#page=${page}`;

/** Each range is its whole text, or its start and its end. */
function atText(url: string, ranges: string[][]): string {
  if (ranges.length === 0) return url;
  const encode = (term: string) => encodeURIComponent(term.toWellFormed()).replaceAll("-", "%2D");
  const directives = ranges.map((terms) => `text=${terms.map(encode).join(",")}`);
  return `${url}${url.includes("#") ? "" : "#"}:~:${directives.join("&")}`;
}

/** The sentences with the most of the query's words, best first. The browser scrolls to the first that it finds. */
function bestSentences({ text, highlights }: Passage): string[] {
  const characters = [...text];
  const marks = highlights.map(({ start, end }) => ({
    at: characters.slice(0, start).join("").length,
    word: characters.slice(start, end).join("").toLowerCase(),
  }));
  const found = [...text.matchAll(BLOCK)].flatMap((block) =>
    [...sentences.segment(block[1] ?? "")].map(({ segment, index }) => {
      const start = (block.indices?.[1]?.[0] ?? 0) + index;
      const inside = marks.filter(({ at }) => at >= start && at < start + segment.length);
      const sentence = segment.trim();
      // A few words, such as a heading, are likely to occur earlier in the page too.
      return { sentence, score: new Set(inside.map(({ word }) => word)).size + (sentence.length > 30 ? 0.5 : 0) };
    }),
  );
  const ranked = found.filter(({ sentence }) => /[\p{L}\p{N}]/u.test(sentence)).sort((a, b) => b.score - a.score);
  return [...new Set(ranked.map(({ sentence }) => sentence))].slice(0, SENTENCES);
}

function endsOf(sentence: string): string[] {
  const all = [...words.segment(sentence)].filter(({ isWordLike }) => isWordLike);
  const lastOfStart = all[END_WORDS - 1];
  const firstOfEnd = all.at(-END_WORDS);
  return lastOfStart && firstOfEnd && all.length > 2 * END_WORDS
    ? [sentence.slice(0, lastOfStart.index + lastOfStart.segment.length), sentence.slice(firstOfEnd.index)]
    : [sentence];
}
