import type { Action, CallOptions, Params } from "../protocol/call";
import { activeDocument } from "./active-document";
import { answerCapture, isCaptureAction } from "./capture";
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
  if (isCaptureAction(action)) return answerCapture(action, params);
  if (action === "chat.add") return (await addToChat((params as Params<typeof action>).piece)) ?? {};
  if (action === "chat.open") {
    const { to, prompt } = params as Params<typeof action>;
    await openChatWith(to, prompt);
    return {};
  }
  if (action === "chat.visit") return tab ? visitChat(tab, (params as Params<typeof action>).event) : {};
  if (!tab || !inConversation.includes(action)) return host.call(action, params, options);

  const conversation = await conversationIn(tab);
  if (action === "enrich-prompt") {
    // Only the panel, which shows it, gets the active document.
    const active = (params as Params<typeof action>).explicit ? await activeDocument() : undefined;
    return host.call(
      action,
      { ...(params as Params<typeof action>), ...conversation, activeDocument: active },
      options,
    );
  }
  if (action === "conversation.sent" && (params as Params<typeof action>).temporary) {
    // With no receipt to say what was told, the bundle would go with every message.
    const remove = (params as Params<typeof action>).contexts?.map(({ id }) => id);
    await host.call("bundle.update", { ...conversation, remove });
  }
  return host.call(action, { ...params, ...conversation }, options);
}
