import { chatgpt } from "./chatgpt";
import { claude } from "./claude";
import { gemini } from "./gemini";
import type { Site } from "./site";

/** The supported chat sites. The manifest's match patterns come from this list. */
export const sites: Site[] = [chatgpt, claude, gemini];
