const CONTEXTS = /^[\s\S]*\n={50}\s*User Query: ?/;
const GEMS_HEADING = "Please consider the following personal information about me:";

/** Splits a prompt in the host's format. The parts join up to it again, and a plain draft is all `words`. */
export function splitPrompt(prompt: string): { contexts: string; words: string; gems: string } {
  const contexts = CONTEXTS.exec(prompt)?.[0] ?? "";
  const rest = prompt.slice(contexts.length);
  const heading = rest.lastIndexOf(GEMS_HEADING);
  const words = (heading < 0 ? rest : rest.slice(0, heading)).trimEnd();
  return { contexts, words, gems: rest.slice(words.length) };
}
