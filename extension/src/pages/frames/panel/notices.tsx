import type { PanelState, Refusal } from "../../../protocol/frames";
import { Button } from "../../../ui/button";
import { Notice } from "../../../ui/states";
import { count, describeFailure, sentence } from "../../../ui/wording";
import { ModelNotice } from "../../model-notice";
import { openLibrary } from "../../open-library";
import type { Review } from "./review";

const refusals: Record<Refusal, string> = {
  changed: "Your draft changed, so nothing was added. This is what fits the new draft.",
  rejected: "This page did not take the text. Your draft is as you left it; copy the prompt and paste it in.",
  damaged: "This page did not take the text, and altered your draft. Copy the prompt, which has all of your words.",
};

/** What the user should know before accepting, and the undo for their last removal. */
export function Notices({
  state: { refusal },
  review,
  atHome,
}: {
  state: PanelState;
  review: Review;
  atHome: boolean;
}) {
  const { reply, lastRemoval: removal } = review;
  const notices = reply?.notices ?? [];
  // Each reduced document's chip has the figures, and a notice for each would crowd the chips out.
  const others = notices.filter(({ kind }) => kind !== "reduced");
  const reduced = notices.length - others.length;
  const button = (label: string, onClick: () => void) => (
    <Button variant="ghost" onClick={onClick}>
      {label}
    </Button>
  );
  return (
    <div class="panel-notices">
      {atHome && <ModelNotice model={review.status?.model} onOpenSettings={() => openLibrary("settings/model")} />}
      {atHome && reply?.trace.notice && <Notice>{sentence(reply.trace.notice)}</Notice>}
      {reduced > 0 && (
        <Notice tone="warn">
          {count(reduced, "document")} {reduced === 1 ? "is" : "are"} cut to the best passages, to fit your token limit.
        </Notice>
      )}
      {others.map(({ id, message }) => {
        // What is gone or left out has no chip to remove it by.
        const chipless = review.attachments.find((attachment) => attachment.id === id);
        return (
          <Notice
            key={`${id} ${message}`}
            tone="warn"
            action={chipless && button("Detach", () => review.removeContext(chipless))}
          >
            {message}
          </Notice>
        );
      })}
      {atHome && removal && (
        <Notice icon={removal.mutedFor ? "mute" : "close"} action={button("Undo", () => review.restore(removal))}>
          {removal.label}
        </Notice>
      )}
      {review.changeFailure && (
        <Notice tone="danger" icon="alert">
          That change was not saved. {describeFailure(review.changeFailure)}
        </Notice>
      )}
      {refusal && (
        <Notice tone={refusal === "changed" ? "warn" : "danger"} icon="alert">
          {refusals[refusal]}
        </Notice>
      )}
    </div>
  );
}
