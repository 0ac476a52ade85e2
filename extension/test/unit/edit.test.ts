import { expect, test } from "vitest";
import { planEdit, sameText } from "../../src/content/composer/edit";

test.each([
  ["adding a block", "a\nb", "a\nb\n\ngems", { start: 3, insert: "\n\ngems" }],
  ["adding after blank lines", "a \n\n", "a \n\ngems", { start: 1, insert: " \n\ngems" }],
  ["changing a block", "a\n\nx\ny", "a\n\nx\nz", { start: 4, insert: "\nz" }],
  ["taking a block out", "a\n\ngems", "a", { start: 1, insert: "" }],
  ["an edit that would add only line breaks", "a\n\ngems", "a\n\n\n", { start: 1, insert: "" }],
  ["a different first line", "🍌", "🍎", { start: 0, insert: "🍎" }],
])("plans %s", (_name, from, to, edit) => {
  expect(planEdit(from, to)).toEqual(edit);
});

test("a read-back forgives how spaces are stored, and nothing else", () => {
  expect(sameText("a\u00a0 b\nc\n", "a  b\r\nc")).toBe(true);
  expect(sameText("a b", "a\nb")).toBe(false);
  expect(sameText("a\nb", "a\n\nb")).toBe(false);
  expect(sameText("a", "a b")).toBe(false);
});
