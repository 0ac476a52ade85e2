// What the worker remembers about chat tabs. It outlasts the worker and a tab's reload, but not the browser.
import type { Piece } from "../protocol/generated";

export interface ChatState {
  /** The ids of the chat tabs, the last used first. */
  recent: number[];
  /** Pieces that wait for the next chat. */
  held: Piece[];
  /** By tab, the prompt that waits for its composer. */
  prompts: Record<number, string>;
  /** By tab, the provisional id of its new chat, and whether a message was sent under it. */
  newChats: Record<number, { site: string; id: string; sent?: boolean }>;
}

/** Reads and changes the state, one change at a time. */
export function withChatState<Result>(change: (state: ChatState) => Result | Promise<Result>): Promise<Result> {
  return navigator.locks.request("chats", async () => {
    const { chats } = await chrome.storage.session.get<{ chats?: ChatState }>("chats");
    const state = chats ?? { recent: [], held: [], prompts: {}, newChats: {} };
    const before = JSON.stringify(state);
    const result = await change(state);
    if (JSON.stringify(state) !== before) await chrome.storage.session.set({ chats: state });
    return result;
  });
}

export function forgetTab(tabId: number): Promise<void> {
  return withChatState((state) => {
    state.recent = state.recent.filter((id) => id !== tabId);
    delete state.prompts[tabId];
    delete state.newChats[tabId];
  });
}
