import { expect, test } from "vitest";
import { versionAdvice } from "../../src/protocol/versions";

test("mismatched versions say which to update", () => {
  expect(versionAdvice("0.10.0", "0.9.0")).toContain("Install the newer app");
  expect(versionAdvice("0.9.0", "0.10.0")).toContain("This extension (0.9.0) is older");
  expect(versionAdvice("1.2.3", "1.2.3")).toBeUndefined();
});
