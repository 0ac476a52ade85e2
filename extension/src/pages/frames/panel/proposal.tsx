import { Button } from "../../../ui/button";
import { Chip } from "../../../ui/chip";
import { EmptyState, FailureState, Loading } from "../../../ui/states";
import { openLibrary } from "./open-library";
import type { Review } from "./review";

/** The chips, or the reason that there are none. */
export function Proposal({ review }: { review: Review }) {
  const { reply, gems } = review;
  if (review.failure) return <FailureState failure={review.failure} onRetry={review.retry} />;
  if (review.status?.stats.gems === 0 && gems.length === 0) {
    return (
      <EmptyState icon="gem" title="No gems yet" text="A gem is one fact about you, such as “I avoid dairy”.">
        <Button icon="plus" onClick={() => openLibrary("gems")}>
          Add your first gem
        </Button>
      </EmptyState>
    );
  }
  if (review.blank) {
    return <EmptyState icon="edit" title="Start with your prompt" text="The gems that fit it will show up here." />;
  }
  if (!reply) return <Loading label="Finding gems" />;
  if (gems.length === 0) {
    return review.lastRemoval ? (
      <EmptyState icon="check" tone="neutral" title="No gems left" text="Only your own words will be sent." />
    ) : (
      <EmptyState icon="check" tone="neutral" title="Nothing to add" text="None of your gems bear on this prompt." />
    );
  }

  const { intent } = reply.trace;
  return (
    <ul class="chips" aria-label="Gems to add">
      {gems.map((gem) => (
        <Chip
          key={gem.id}
          icon={gem.semanticType === "constraint" ? "lock" : "gem"}
          tone={gem.semanticType === "constraint" ? "warn" : "accent"}
          text={gem.value}
          detail={gem.reason}
          action={{ icon: "mute", label: `Not for ${intent.kindLabel}`, onClick: () => review.mute(gem, intent) }}
          onRemove={() => review.remove(gem)}
        />
      ))}
    </ul>
  );
}
