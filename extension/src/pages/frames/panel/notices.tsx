import type { PanelState, Refusal } from "../../../protocol/frames";
import { Button } from "../../../ui/button";
import { Notice } from "../../../ui/states";
import { describeFailure, quote } from "../../../ui/wording";
import { ModelNotice } from "../../model-notice";
import { openLibrary } from "./open-library";
import type { Review } from "./review";

const refusals: Record<Refusal, string> = {
  changed: "Your draft changed, so nothing was added. These gems are for the new draft.",
  rejected: "This page did not take the text. Your draft is as you left it; copy the prompt and paste it in.",
  damaged: "This page did not take the text, and altered your draft. Copy the prompt, which has all of your words.",
};

/** What the user should know before accepting, and the undo for their last removal. */
export function Notices({ state: { refusal }, review }: { state: PanelState; review: Review }) {
  const removal = review.lastRemoval;
  return (
    <div class="panel-notices">
      <ModelNotice model={review.status?.model} onOpenSettings={() => openLibrary("settings")} />
      {removal && (
        <Notice
          icon={removal.mutedFor ? "mute" : "close"}
          action={
            <Button variant="ghost" onClick={() => review.restore(removal)}>
              Undo
            </Button>
          }
        >
          {removal.mutedFor
            ? `${quote(removal.gem.value)} stays out of ${removal.mutedFor.kindLabel} from now on`
            : `Removed ${quote(removal.gem.value)}`}
        </Notice>
      )}
      {review.muteFailure && (
        <Notice tone="danger" icon="alert">
          That choice was not saved. {describeFailure(review.muteFailure)}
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
