// What a content script and its extension frames tell each other. The script pushes a whole state and the
// frame sends events back. Nothing about the library travels this way, except what is put in a message.
import type { Context, Proposal } from "./generated";

export type Theme = "light" | "dark";
/** Which side of its anchor a frame is on. */
export type Side = "above" | "below";

/** Posted into a frame once it loads, along with the MessagePort that carries everything else. */
export interface Handshake {
  pass: string;
}

export interface Draft {
  text: string;
  /** The user's earlier messages, oldest first. */
  history: string[];
}

export interface ControlState {
  theme: Theme;
  draft: Draft;
  panelOpen: boolean;
  undoable: boolean;
  /** Changes when the conversation's bundle or receipts may have. */
  revision: number;
}

/** What was added to a message, and the ids of the gems and sources that the user took out. */
export interface Additions {
  gemIds: string[];
  contexts: Context[];
  removed: string[];
}

/** Why an accepted prompt is not in the composer. After "damaged", the draft could not be put back either. */
export type Refusal = "changed" | "rejected" | "damaged";

export interface PanelState {
  theme: Theme;
  open: boolean;
  side: Side;
  /** The draft as it was on opening. The panel does not follow the page, so a page cannot swap what is on show. */
  draft: Draft;
  /** Changes when the user starts another message. */
  message: number;
  hasComposer: boolean;
  undoable: boolean;
  refusal?: Refusal;
}

export interface Frames {
  /** `typed` is what the user typed while the frame was loading. */
  spotlight: { state: { theme: Theme; open: boolean; typed: string }; event: { type: "ready" } | { type: "close" } };
  control: { state: ControlState; event: { type: "toggle" } | { type: "undo" } };
  panel: {
    state: PanelState;
    event:
      | ({ type: "accept"; draft: string; prompt: string } & Omit<Additions, "removed">)
      | { type: "remove"; exclude: string[]; removed: string[] }
      | { type: "undo" }
      | { type: "close" };
  };
  /** `entered` says that the keyboard has moved into the frame. An event's `text` takes the mention's place. */
  mentions: {
    state: { theme: Theme; side: Side; query: string; entered: boolean };
    event: { type: "pick" | "close"; text?: string };
  };
  receipt: { state: { theme: Theme; side: Side; receiptId: string }; event: { type: "close" } };
  offer: { state: { theme: Theme; side: Side; proposals: Proposal[] }; event: { type: "close" } };
}

export type FrameName = keyof Frames;
export type FrameState<Name extends FrameName> = Frames[Name]["state"];
export type FrameEvent<Name extends FrameName> = Frames[Name]["event"];
