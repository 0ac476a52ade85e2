import type { Call } from "../../../protocol/call";
import { splitPrompt } from "../../../protocol/prompt-parts";
import { Passage } from "../../../ui/passage";
import { useQuery } from "../../query";
import { Row } from "../row";
import { Attach } from "./attach";
import type { Review } from "./review";

const MAX_SUGGESTIONS = 3;
const MAX_QUERY_LENGTH = 1000;
/** Stricter than a search: among a few hundred pages, one comes near any prompt by chance. */
const MIN_COSINE = 0.45;

/** Passages that bear on the draft, from sources that are not in the message yet. None is added unasked. */
export function Suggestions({ call, review, draft }: { call: Call; review: Review; draft: string }) {
  const query = splitPrompt(draft).words.trim().slice(0, MAX_QUERY_LENGTH);
  // Nobody asked for these, and a prompt shares an everyday word with most sources. So words count only without a model.
  const model = review.status?.model.state;
  const mode = model === "ready" ? "vector" : "keyword";
  const { data } = useQuery(
    async (signal) =>
      query && model
        ? call("sources.search", { query, mode, relevantOnly: true, limit: 2 * MAX_SUGGESTIONS }, { signal })
        : undefined,
    [query, model],
  );
  const present = [...review.contexts, ...review.attachments, ...(review.reply?.told.contexts ?? [])];
  const suggestions = (data?.results ?? [])
    .filter(({ contextId }) => !present.some((piece) => piece.contextId === contextId))
    .flatMap((source) => source.matches.slice(0, 1).map((passage) => ({ source, passage })))
    .filter(({ passage }) => mode !== "vector" || passage.score >= MIN_COSINE)
    .slice(0, MAX_SUGGESTIONS);
  if (suggestions.length === 0) return null;
  return (
    <section aria-labelledby="suggested">
      <h2 id="suggested">Suggested from your library</h2>
      <ul>
        {suggestions.map(({ source: { contextId, title }, passage }) => (
          <Row key={contextId} icon="quote" name={title} detail={<Passage passage={passage} length={130} />}>
            <Attach review={review} piece={{ contextId, type: "semanticChunk", chunkId: passage.chunkId }}>
              Attach
            </Attach>
          </Row>
        ))}
      </ul>
    </section>
  );
}
