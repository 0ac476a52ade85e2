import type { Action, CallOptions, Params } from "../protocol/call";
import { addToChat, openChatWith, visitChat } from "./chat-target";
import { type ChatTab, conversationIn } from "./conversation";
import { host } from "./host";

const inConversation: Action[] = [
  "enrich-prompt",
  "bundle.get",
  "bundle.update",
  "presets.save",
  "conversation.sent",
  "receipts.list",
];

/** Answers a call that was admitted. `tab` is the web page that it came from, whose conversation it is held to. */
export async function answer(
  action: Action,
  params: object,
  tab: ChatTab | undefined,
  options: CallOptions<Action>,
): Promise<object> {
  if (action === "chat.add") return (await addToChat((params as Params<typeof action>).piece)) ?? {};
  if (action === "chat.open") {
    const { to, prompt } = params as Params<typeof action>;
    await openChatWith(to, prompt);
    return {};
  }
  if (action === "chat.visit") return tab ? visitChat(tab, (params as Params<typeof action>).empty) : {};
  if (!tab || !inConversation.includes(action)) return host.call(action, params, options);

  const kept = action === "conversation.sent" && !(params as Params<typeof action>).temporary;
  return host.call(action, { ...params, ...(await conversationIn(tab, kept ? "sent" : undefined)) }, options);
}
