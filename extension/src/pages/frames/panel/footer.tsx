import type { Message } from "../../../protocol/generated";
import { summariseAdditions } from "../../../protocol/summary";
import { Button, CopyButton } from "../../../ui/button";
import type { FrameProps } from "../mount";
import type { Review } from "./review";
import type { View } from "./view";

function Total({ reply: { tokens, tokenLimit } }: { reply: Message }) {
  return (
    <p class="total soft" title="All that is added, with its headings and addresses">
      <span class="total-bar" aria-hidden="true">
        <span style={{ width: `${Math.min(100, (100 * tokens) / tokenLimit)}%` }} />
      </span>
      {tokens.toLocaleString("en")} of {tokenLimit.toLocaleString("en")} tokens
    </p>
  );
}

interface FooterProps extends Pick<FrameProps<"panel">, "state" | "send"> {
  draft: string;
  review: Review;
  view: View;
  show(view: View): void;
}

/** The ways to get more, the total, and the way to accept. */
export function Footer({ state, send, draft, review, view, show }: FooterProps) {
  const { reply, gems, contexts, loading } = review;
  const undo = state.undoable && (
    <Button icon="undo" onClick={() => send({ type: "undo" })}>
      Undo adding
    </Button>
  );
  if (!reply || reply.mode === "off") return undo && <footer>{undo}</footer>;

  const additions = summariseAdditions(review);
  const changes = reply.prompt !== draft;
  const copying = !state.hasComposer || state.refusal === "rejected" || state.refusal === "damaged";
  const offering = additions !== "" || (changes && !loading) || (copying && !review.blank);
  const accept = () =>
    send({ type: "accept", draft, prompt: reply.prompt, gemIds: gems.map(({ id }) => id), contexts });
  let acceptLabel = `${state.undoable || !changes ? "Keep" : "Add"} ${additions}`;
  if (!additions) acceptLabel = "Take additions out";

  const pdf = view.name === "context" && view.context.metadata.pages ? view.context : undefined;
  return (
    <>
      {view.name === "review" && (
        <div class="panel-tools">
          <Button variant="ghost" icon="plus" onClick={() => show({ name: "library" })}>
            Sources
          </Button>
          <Button variant="ghost" icon="bookmark" onClick={() => show({ name: "presets" })}>
            Presets
          </Button>
          {offering && (
            <Button variant="ghost" icon="eye" onClick={() => show({ name: "exact" })}>
              Preview
            </Button>
          )}
          <span class="spacer" />
          {(additions || review.attachments.length > 0) && (
            <Button variant="ghost" disabled={loading} onClick={review.clear}>
              Clear all
            </Button>
          )}
        </div>
      )}
      {view.name !== "pages" && (offering || undo) && (
        <footer>
          <Total reply={reply} />
          <span class="spacer" />
          {pdf && <Button onClick={() => show({ ...pdf, name: "pages" })}>Choose pages</Button>}
          {view.name === "review" && undo}
          {offering &&
            (copying ? (
              <CopyButton variant="primary" disabled={loading} text={reply.prompt}>
                Copy prompt
              </CopyButton>
            ) : (
              <Button variant="primary" keyHint="↵" disabled={loading} onClick={accept}>
                {acceptLabel}
              </Button>
            ))}
        </footer>
      )}
    </>
  );
}
