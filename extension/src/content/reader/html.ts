import { drawnChildren, isContent, isElement, isText } from "./tree";

/** What extraction looks at. Any other attribute may hold a token. */
const KEPT = ["class", "id", "role", "lang", "dir", "alt", "colspan", "rowspan", "start", "itemprop", "aria-hidden"];
const VOID = /^(area|br|col|hr|img|source|track|wbr)$/;
const DESCRIPTIONS = 'meta[name="description" i], meta[property="og:description"], meta[property="og:title"]';

const entities: Record<string, string> = { "&": "&amp;", "<": "&lt;", '"': "&quot;" };
const escaped = (text: string) => text.replace(/[&<"]/g, (character) => entities[character] ?? "");

function attributes(element: Element, names: string[]): string {
  return names
    .filter((name) => element.hasAttribute(name))
    .map((name) => ` ${name}="${escaped(element.getAttribute(name) ?? "")}"`)
    .join("");
}

function write(node: Node, out: string[]): void {
  if (isText(node)) out.push(escaped(node.data));
  if (!isElement(node) || !isContent(node)) return;
  const name = /^(i?frame|frameset)$/.test(node.localName) ? "div" : node.localName;
  // Extraction tells menus from prose by their links, and needs only to know whether one leaves the page.
  const href = name === "a" ? node.getAttribute("href") : null;
  out.push(`<${name}${attributes(node, KEPT)}${href === null ? "" : ` href="${href[0] === "#" ? "#here" : "/"}"`}>`);
  if (VOID.test(name)) return;
  for (const child of drawnChildren(node)) write(child, out);
  out.push(`</${name}>`);
}

/** The page as it is drawn, without scripts, form fields, hidden parts or addresses. */
export function readHtml(): string {
  const out = [`<!doctype html><html${attributes(document.documentElement, ["lang"])}>`];
  out.push(`<title>${escaped(document.title)}</title>`);
  for (const meta of document.querySelectorAll(DESCRIPTIONS)) {
    out.push(`<meta${attributes(meta, ["name", "property", "content"])}>`);
  }
  if (document.body && document.designMode !== "on") write(document.body, out);
  return out.join("");
}
