import type { FailureFields } from "./failure";
import type { IndexedSource, Outcome, SkipRule } from "./generated";
import type { PageKind } from "./reader";

/** The name of the shortcut in chrome.commands. */
export const SAVE_PAGE = "save-page";

/** The optional permission behind automatic capture and the active document. */
export const ALL_SITES = { origins: ["https://*/*", "http://*/*"] };

/** The optional permission to read a PDF that is open from a file. The browser has a switch of its own as well. */
export const FILES = { origins: ["file:///*"] };

/** All that a page can say to have itself captured. The worker takes which page it is from the browser. */
export const STAYED = "stayed";

/** The latest try at saving, or attaching, something from a tab. */
export type Attempt =
  | { state: "working" }
  | { state: "saved"; selection: boolean; outcome: Outcome }
  | { state: "attached"; site?: string }
  | { state: "failed"; failure: FailureFields; automatic: boolean };

export interface TabStatus {
  /** Undefined for a page that cannot be saved. */
  url?: string;
  title: string;
  kind: PageKind;
  hasSelection: boolean;
  source?: IndexedSource;
  /** Why automatic capture leaves the page alone. A private page is one that only the browser can tell. */
  skip?: { rule: SkipRule | "private"; reason: string };
  attempt?: Attempt;
}

type None = Record<never, never>;

/** The calls that the worker answers itself, for the popup and the library. */
export interface CaptureActions {
  "capture.status": { params: { tabId: number }; reply: TabStatus };
  /** Saves a tab or its selection. How that went is in the tab's status and on its badge. */
  "capture.save": { params: { tabId: number; selection: boolean }; reply: None };
  /** Starts or stops watching pages, after the setting or the permission has changed. */
  "capture.sync": { params: None; reply: None };
  "spotlight.toggle": { params: { tabId: number }; reply: None };
}
