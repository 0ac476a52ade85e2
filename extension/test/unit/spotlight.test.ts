import { expect, test } from "vitest";
import { addressOf } from "../../src/pages/source-address";
import { flatten } from "../../src/pages/spotlight/flatten";
import { matchGem } from "../../src/pages/spotlight/gem-match";
import type { Passage } from "../../src/protocol/generated";

function passage(text: string, word: string, page?: number): Passage {
  const start = [...text.slice(0, text.indexOf(word))].length;
  const highlights = [{ start, end: start + [...word].length }];
  return { chunkId: "c", text, score: 1, range: { start: 0, end: 0 }, page, highlights };
}

const page = { url: "https://a.example/p", kind: "page" as const };
const terms = (text: string, word: string) =>
  (addressOf(page, passage(text, word)).split("#:~:text=")[1] ?? "")
    .split("&text=")
    .map((directive) => directive.split(",").map(decodeURIComponent));

test.each([
  ["a heading", "Intro.\n\n## Night noise", "noise", ["Night noise"]],
  ["a nested item", "- One\n  - Rubber feet, well-fitted & soft", "feet", ["Rubber feet, well-fitted & soft"]],
  ["a numbered item", "1. One\n2. Two feet", "feet", ["Two feet"]],
  ["a cell", "Mode | Night level | 35 dB", "level", ["Night level"]],
  ["code", "```\nmake quiet\n```", "quiet", ["make quiet"]],
  ["a sentence after emoji", "🙂🙂🙂🙂🙂🙂 Hi. Go on. It hums.", "It", ["It hums."]],
  ["a long sentence", "a b c d e f hum h i j k l.", "hum", ["a b c d e", "h i j k l."]],
  ["Japanese", "朝です。紅葉は見頃です。", "紅葉", ["紅葉は見頃です。"]],
])("a text fragment leads with %s as the page shows it", (_name, text, word, first) => {
  expect(terms(text, word)[0]).toEqual(first);
  expect(terms(text, word).flat().join("\n")).not.toMatch(/^#|^- |```| \| /m);
});

test("an address keeps its route, escapes what a directive reserves, and names a PDF's page", () => {
  const route = { ...page, url: "https://a.example/#/p" };
  expect(addressOf(route, passage("a-b, c&d", "c"))).toBe("https://a.example/#/p:~:text=a%2Db%2C%20c%26d");
  expect(addressOf({ url: "https://a.example/x.pdf#zoom=2", kind: "pdf" }, passage("a", "a", 7))).toBe(
    "https://a.example/x.pdf#page=7",
  );
  expect(addressOf(page, passage("```\n```", "`"))).toBe(page.url);
});

test("an excerpt drops the markers and keeps its highlight", () => {
  const stored = "## 🙂 Noise\n\n- It hums.\n  - Feet help\n\nNight | 35 dB\n\n```\nquiet\nmode\n```";
  const { text, highlights } = flatten(passage(stored, "quiet"));
  expect(text).toBe("🙂 Noise · It hums. Feet help · Night · 35 dB · quiet mode");
  expect(highlights.map(({ start, end }) => [...text].slice(start, end).join(""))).toEqual(["quiet"]);
});

test("a gem matches when it has every word typed, whatever the ending, case or accent", () => {
  const gem = { value: "🥜 I am allergic to peanuts at the café", collections: ["Health"] };
  expect(matchGem(gem, "Allergies pea")).toEqual([
    { start: 7, end: 15 },
    { start: 19, end: 26 },
  ]);
  expect(matchGem(gem, "cafe")).toHaveLength(1);
  expect(matchGem(gem, "health")).toEqual([]);
  for (const query of ["peanut butter", "nuts", "?"]) expect(matchGem(gem, query)).toBeUndefined();
});
