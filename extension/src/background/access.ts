import type { Action, CallRequest } from "../protocol/call";
import { Failure } from "../protocol/failure";
import { SPOTLIGHT_FRAME } from "../protocol/spotlight";

/** Who is asking, as the browser reports it. */
export type Caller =
  | { role: "page" }
  | { role: "frame"; site: string; tabId: number }
  | { role: "spotlight"; tabId: number }
  | { role: "chat"; site: string }
  | { role: "stranger" };

const chatActions: Action[] = ["contextEngine.search", "enrich-prompt"];

/** What each caller inside a web page may ask. The extension's own pages may ask anything. */
const allowed: Record<Exclude<Caller["role"], "page">, Action[]> = {
  chat: [...chatActions, "chat.visit", "conversation.sent", "receipts.list"],
  frame: [
    ...chatActions,
    "contextEngine.muteGem",
    "host.status",
    "mentions.suggest",
    "bundle.get",
    "bundle.update",
    "presets.list",
    "presets.save",
    "presets.delete",
    "receipts.list",
    "inbox.answer",
    "sources.search",
    "sources.list",
    "sources.get",
  ],
  spotlight: ["sources.search", "sources.list", "sources.answer", "contextEngine.search", "chat.add", "chat.open"],
  stranger: [],
};

export interface Gate {
  extensionOrigin: string;
  chatOrigins: string[];
  /** Asks a tab's content script whether it made the frame that holds `pass`. */
  vouch(tabId: number, pass: string): Promise<boolean>;
  /** The same, of the script that the spotlight's shortcut injected. */
  vouchForSpotlight(tabId: number, pass: string): Promise<boolean>;
}

function identify({ origin, url, frameId, tab }: chrome.runtime.MessageSender, gate: Gate): Caller {
  const chatSite = (address: string | undefined) => {
    const parsed = address && URL.canParse(address) ? new URL(address) : undefined;
    return parsed && gate.chatOrigins.includes(parsed.origin) ? parsed.hostname : undefined;
  };
  if (origin !== gate.extensionOrigin) {
    const site = chatSite(origin);
    return site && frameId === 0 ? { role: "chat", site } : { role: "stranger" };
  }
  // A site can embed a frame's page or open it in a tab, so those never count as the extension's own pages.
  if (url && !url.startsWith(`${gate.extensionOrigin}/frames/`) && !frameId) return { role: "page" };
  if (url?.endsWith(`/${SPOTLIGHT_FRAME}`) && tab?.id !== undefined) return { role: "spotlight", tabId: tab.id };
  // On any other site, only the shortcut can have added a script to vouch for the frame.
  const site = tab?.url?.startsWith("http") ? new URL(tab.url).hostname : undefined;
  return site && tab?.id !== undefined ? { role: "frame", site, tabId: tab.id } : { role: "stranger" };
}

/** Returns the parameters to send to the host, with the site that the browser names, or throws a Failure. */
export async function admit(request: CallRequest, sender: chrome.runtime.MessageSender, gate: Gate): Promise<object> {
  const caller = identify(sender, gate);
  if (caller.role === "page") return request.params;
  const forbidden = new Failure({ code: "forbidden", message: `This page may not use ${request.action}.` });
  if (caller.role === "stranger" || !allowed[caller.role].includes(request.action)) throw forbidden;
  if (caller.role === "spotlight") {
    if (request.pass && (await gate.vouchForSpotlight(caller.tabId, request.pass))) return request.params;
    throw forbidden;
  }
  if (caller.role === "frame" && !(request.pass && (await gate.vouch(caller.tabId, request.pass)))) throw forbidden;
  return { ...request.params, site: caller.site };
}
