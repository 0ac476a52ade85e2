// What a content script and its extension frames tell each other. The script pushes a whole state and the
// frame sends events back. Nothing about the library travels this way, except a prompt that the user accepted.

export type Theme = "light" | "dark";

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
}

/** Why an accepted prompt is not in the composer. After "damaged", the draft could not be put back either. */
export type Refusal = "changed" | "rejected" | "damaged";

export interface PanelState {
  theme: Theme;
  open: boolean;
  /** Which side of the control the panel is on. */
  side: "above" | "below";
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
    event: { type: "accept"; draft: string; prompt: string } | { type: "undo" } | { type: "close" };
  };
}

export type FrameName = keyof Frames;
export type FrameState<Name extends FrameName> = Frames[Name]["state"];
export type FrameEvent<Name extends FrameName> = Frames[Name]["event"];
