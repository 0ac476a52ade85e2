// Brings things to a chat from elsewhere in the browser.
import type { ChatEvent } from "../protocol/chat-actions";
import { Failure } from "../protocol/failure";
import type { Piece } from "../protocol/generated";
import { siteAt } from "../protocol/sites";
import { withChatState } from "./chat-state";
import { type ChatTab, conversationIn } from "./conversation";
import { host } from "./host";
import { tellTab } from "./tell-tab";

/** Attaches a piece to the chat last used. With no chat open it resolves to undefined, and the next one gets it. */
export async function addToChat(piece: Piece): Promise<{ site: string } | undefined> {
  for (const id of await withChatState(({ recent }) => recent)) {
    const url = await tellTab(id, { type: "address" });
    if (typeof url !== "string") continue;
    const conversation = await conversationIn({ id, url });
    await host.call("bundle.update", { ...conversation, add: [piece] });
    await tellTab(id, { type: "bundle-changed" });
    return { site: conversation.site };
  }
  await withChatState(({ held }) => held.push(piece));
  return undefined;
}

/** Opens a new chat with `prompt` in its composer, unsent. `site` is a host, such as "claude.ai". */
export async function openChatWith(site: string, prompt: string): Promise<void> {
  const known = siteAt(site);
  if (!known) throw new Failure({ code: "invalid_params", message: `${site} is not one of the chat sites.` });
  await withChatState(async ({ prompts }) => {
    const { id } = await chrome.tabs.create({ url: `https://${known.host}${known.newChat}` });
    if (id !== undefined) prompts[id] = prompt;
  });
}

/** Makes a tab the chat last used, and hands it whatever was waiting. */
export async function visitChat(tab: ChatTab, event?: ChatEvent): Promise<{ prompt?: string }> {
  const conversation = await conversationIn(tab, event);
  const { held, prompt } = await withChatState((state) => {
    const prompt = state.prompts[tab.id];
    delete state.prompts[tab.id];
    state.recent = [tab.id, ...state.recent.filter((id) => id !== tab.id)];
    return { held: state.held.splice(0), prompt };
  });
  for (const piece of held) {
    await host.call("bundle.update", { ...conversation, add: [piece] }).catch(async (error) => {
      // A piece whose source was deleted is dropped. Any other waits for the next visit.
      if (Failure.from(error).code !== "not_found") await withChatState((state) => state.held.push(piece));
    });
  }
  return { prompt };
}
