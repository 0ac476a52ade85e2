import type { Site } from "../../protocol/sites/site";
import { isTemporaryChat } from "../temporary";
import { isContent, isElement, isText } from "./tree";

/** The visible matches of the first selector that has any, leaving out those inside another. */
function find(selectors: string[]): Element[] {
  for (const selector of selectors) {
    const found = [...document.querySelectorAll(selector)].filter(
      (element) => element.checkVisibility() && !element.parentElement?.closest(selector),
    );
    if (found.length > 0) return found;
  }
  return [];
}

export const hasTurns = (site: Site) => find(site.userMessages).length > 0;

/** A message's words, with its paragraphs, list items, table rows and code, but not its buttons. */
function readMessage(message: Element): string {
  let text = "";
  let breaks = 0;
  const visit = (node: Node, keepsSpaces: boolean) => {
    if (isText(node)) {
      const words = keepsSpaces ? node.data : node.data.replace(/\s+/g, " ");
      if (breaks > 0 && words.trim() === "") return;
      text =
        breaks > 0 ? text.trimEnd() + "\n".repeat(breaks) + (keepsSpaces ? words : words.trimStart()) : text + words;
      breaks = 0;
    }
    if (!isElement(node) || !isContent(node) || node.matches("button, [aria-hidden=true]")) return;
    const { display, whiteSpaceCollapse } = getComputedStyle(node);
    const paragraph = node.matches(":is(p, pre, ul, ol, table, blockquote, h1, h2, h3, h4, h5, h6):not(li *)");
    const inline = /^(inline|contents|table-cell|math|ruby)/.test(display) && node.localName !== "br";
    // Some sites give each line of a prompt a paragraph, and our block of gems is known by its consecutive lines.
    const gap = inline ? 0 : paragraph && !node.textContent?.trimStart().startsWith("@") ? 2 : 1;
    breaks = Math.max(breaks, gap);
    if (display === "table-cell" && node.previousElementSibling) text += " | ";
    for (const child of node.childNodes) visit(child, whiteSpaceCollapse !== "collapse");
    breaks = Math.max(breaks, gap);
  };
  visit(message, false);
  return text.trim();
}

/** The conversation's turns in order, each under the name of its speaker. */
export function readTurns(site: Site): string[] {
  const user = find(site.userMessages);
  return [...new Set([...user, ...find(site.assistantMessages)])]
    .sort((a, b) => (a.compareDocumentPosition(b) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1))
    .flatMap((message) => {
      const text = readMessage(message);
      return text ? `${user.includes(message) ? "User" : "Assistant"}:\n${text}` : [];
    });
}

const hasLastingAddress = (site: Site) => site.conversation?.test(location.pathname) ?? false;

/** Chats without an address of their own share one, so their first message tells them apart. */
export function conversationAddress(site: Site): string {
  const address = location.origin + location.pathname;
  if (hasLastingAddress(site)) return address;
  let hash = 0;
  for (const character of readTurns(site)[0] ?? "")
    hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return `${address}#/chat/${hash.toString(36)}`;
}

export function whyChatIsPrivate(site: Site): string | undefined {
  if (isTemporaryChat(site)) return "This is a temporary chat.";
  return hasLastingAddress(site) && hasTurns(site) ? undefined : "This is not a chat that the site keeps.";
}
