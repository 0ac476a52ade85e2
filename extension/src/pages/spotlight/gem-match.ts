import type { Gem, Range } from "../../protocol/generated";
import { fold } from "../../ui/wording";

const segmenter = new Intl.Segmenter(undefined, { granularity: "word" });

const wordsOf = (text: string) => [...segmenter.segment(text)].filter(({ isWordLike }) => isWordLike);

/**
 * The host ranks gems with no relevance floor, so a search keeps those that have every word typed, in their text or
 * collections, give or take its ending. Returns where the words are in the text, or undefined if one is missing.
 */
export function matchGem(
  { value, collections }: Pick<Gem, "value" | "collections">,
  query: string,
): Range[] | undefined {
  const stems = wordsOf(query).map(({ segment }) => fold(segment).replace(/(?<=^.{4,}).{1,3}$/u, ""));
  const has = (word: string, stem: string) => fold(word).startsWith(stem);
  const own = wordsOf(value);
  const all = [...own, ...wordsOf(collections.join(" "))];
  if (stems.length === 0 || !stems.every((stem) => all.some(({ segment }) => has(segment, stem)))) return undefined;
  return own
    .filter(({ segment }) => stems.some((stem) => has(segment, stem)))
    .map(({ segment, index }) => {
      const start = [...value.slice(0, index)].length;
      return { start, end: start + [...segment].length };
    });
}
