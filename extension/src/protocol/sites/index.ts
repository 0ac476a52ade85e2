import { chatgpt } from "./chatgpt";
import { claude } from "./claude";
import { deepseek } from "./deepseek";
import { gemini } from "./gemini";
import { grok } from "./grok";
import { perplexity } from "./perplexity";
import type { Site } from "./site";

/** The supported chat sites. The manifest's match patterns come from this list. */
export const sites: Site[] = [chatgpt, claude, gemini, perplexity, grok, deepseek];

export function siteAt(hostname: string): Site | undefined {
  return sites.find(({ host }) => host === hostname);
}
