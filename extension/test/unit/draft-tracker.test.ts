import { afterEach, expect, test, vi } from "vitest";
import { DraftTracker } from "../../src/content/draft-tracker";

function track() {
  vi.useFakeTimers();
  const page = new EventTarget();
  vi.stubGlobal("addEventListener", page.addEventListener.bind(page));
  const settled: string[] = [];
  const site = { composers: [], userMessages: [] };
  const tracker = new DraftTracker(site, () => settled.push(tracker.draft.text), new AbortController().signal);
  return { page, tracker, settled };
}

afterEach(() => {
  vi.useRealTimers().unstubAllGlobals();
});

test("a draft is looked up once, when the typing pauses", () => {
  const { tracker, settled } = track();
  for (const text of ["t", "te", "tea"]) tracker.observe(text);
  vi.runAllTimers();
  expect(settled).toEqual(["tea"]);
});

test("an IME candidate is not looked up until it is confirmed", () => {
  const { page, tracker, settled } = track();
  page.dispatchEvent(new Event("compositionstart"));
  tracker.observe("あさ");
  vi.runAllTimers();
  page.dispatchEvent(new Event("compositionend"));
  tracker.observe("朝");
  vi.runAllTimers();
  expect(settled).toEqual(["朝"]);
});
