import { expect, test } from "vitest";
import { planEdits, sameText } from "../../src/content/composer/edit";
import { mentionAt } from "../../src/content/mention";
import { formatPages, parsePages } from "../../src/pages/page-numbers";

const contexts = `=== Document: Noise ===\n[REF:k3]\nReferenced Content:\nQuiet.\n\n${"=".repeat(50)}\n\nUser Query: `;
const gems = "\n\nPlease consider the following personal information about me:\n\n@home I rent";

test.each([
  ["adding gems", "a\nb", `a\nb${gems}`, [gems]],
  ["adding after blank lines", "a \n\n", `a${gems}`, [gems]],
  ["taking gems out", `a${gems}`, "a", [""]],
  ["adding contexts", "a\nb", `${contexts}a\nb`, [contexts]],
  ["resolving a mention", 'Is @"🍌" ok?\nb', `${contexts}Is [REF:k3] ok?\nb${gems}`, [gems, "[REF:k3]", contexts]],
  ["undoing all that", `${contexts}Is [REF:k3] ok?${gems}`, "Is @Noise ok?", ["", "@Noise", ""]],
  ["characters that share a surrogate", "a🍌", "a🍎", ["🍎"]],
  ["an empty draft", "", contexts, [contexts]],
])("%s writes only what differs", (_name, from, to, inserts) => {
  const edits = planEdits(from, to);
  expect(edits.map(({ insert }) => insert)).toEqual(inserts);
  expect(edits.reduce((text, { start, end, insert }) => text.slice(0, start) + insert + text.slice(end), from)).toBe(
    to,
  );
});

test("no edit adds only line breaks", () => {
  expect(planEdits(`a${gems}`, "a\n\n\n").map(({ insert }) => insert)).toEqual([""]);
});

test("a read-back forgives how spaces are stored, and nothing else", () => {
  expect(sameText("a\u00a0 b\nc\n", "a  b\r\nc")).toBe(true);
  expect(sameText("a b", "a\nb")).toBe(false);
  expect(sameText("a\nb", "a\n\nb")).toBe(false);
  expect(sameText("a", "a b")).toBe(false);
});

test.each([
  ["see @heat pu", "heat pu"],
  ['see @"one two three four five', "one two three four five"],
  ["これは＠京都", "京都"],
  ["انظر @مضخة", "مضخة"],
  ["ann@example.org", undefined],
  ["just @", undefined],
  ['see @"Noise" ', undefined],
  ["@ann can you look at this", undefined],
  ["@ann\nhello", undefined],
])("the mention being typed in %j is %j", (text, query) => {
  expect(mentionAt(text, text.length)?.query).toBe(query);
});

test("page numbers are read as people write them, and only if the document has them", () => {
  expect(parsePages("7, 1 - 3 2、５", 9)).toEqual([1, 2, 3, 5, 7]);
  expect(formatPages([7, 1, 2, 3])).toBe("1–3, 7");
  for (const text of ["0", "3-1", "1-10", "two", "1-"]) expect(parsePages(text, 9)).toBeUndefined();
});
