import { sites } from "../protocol/sites";

/** The name under which desktop assistants and coding agents have their rule and their receipts. */
export const MCP = "mcp";

/** A site as the host spells it. */
export const siteKey = (host: string) => host.replace(/^www\./, "");

/** "Gemini" for gemini.google.com. A site that is no chat site goes by its address. */
export function siteName(site: string | undefined): string {
  if (site === MCP) return "Desktop assistants";
  return sites.find(({ host }) => siteKey(host) === site)?.name ?? (site || "Another program");
}
