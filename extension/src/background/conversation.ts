// Names a tab's conversation from its address, so that a page can reach no other.
import type { ChatEvent } from "../protocol/chat-actions";
import type { Conversation } from "../protocol/generated";
import { siteAt } from "../protocol/sites";
import { withChatState } from "./chat-state";
import { host } from "./host";

export interface ChatTab {
  id: number;
  url: string;
}

/**
 * A chat with no id in its address has a provisional one. Once a message is sent under that, the next address is
 * the chat's own, and gets its bundle and receipts. Until then, opening an old chat takes nothing along.
 */
export async function conversationIn(tab: ChatTab, event?: ChatEvent): Promise<Required<Conversation>> {
  const { hostname: site, pathname } = new URL(tab.url);
  const lasting = siteAt(site)?.conversation?.exec(pathname)?.[1];
  const provisional = await withChatState(({ newChats }) => {
    let chat = newChats[tab.id];
    if (chat?.site !== site || (!lasting && chat.sent && event === "empty")) chat = undefined;
    if (chat && event === "began") chat.sent = true;
    if (lasting) return chat?.sent ? chat.id : undefined;
    chat ??= { site, id: `new:${crypto.randomUUID()}`, sent: event === "began" };
    newChats[tab.id] = chat;
    return chat.id;
  });
  if (lasting && provisional) {
    await host.call("conversation.move", { site, conversationId: provisional, to: lasting });
    await withChatState(({ newChats }) => newChats[tab.id]?.id === provisional && delete newChats[tab.id]);
  }
  return { site, conversationId: lasting ?? provisional ?? "" };
}
