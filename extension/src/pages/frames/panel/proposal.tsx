import type { Context } from "../../../protocol/generated";
import { Button, IconButton } from "../../../ui/button";
import { Chip } from "../../../ui/chip";
import { EmptyState, FailureState, Loading } from "../../../ui/states";
import { shorten } from "../../../ui/wording";
import { GemChip } from "../../gem-chip";
import { openLibrary } from "../../open-library";
import { describePiece, iconOf } from "../../piece";
import { Row } from "../row";
import type { Review } from "./review";
import type { View } from "./view";

function describe(context: Context): string {
  const { origin, type, metadata } = context;
  const isWhole = type === "fullDocument" || type === "reference";
  if (isWhole && metadata.reducedFrom) return `Best passages, of ${metadata.reducedFrom.toLocaleString("en")} tokens`;
  if (origin === "activeDocument") return "The tab you last viewed";
  return describePiece({ ...context, pages: isWhole ? [] : (metadata.pages ?? context.pages) });
}

function Nothing({ review: { status, blank, lastRemoval } }: { review: Review }) {
  if (status?.stats.gems === 0 && status.stats.sources === 0) {
    return (
      <EmptyState icon="gem" title="No gems yet" text="A gem is one fact about you, such as “I avoid dairy”.">
        <Button icon="plus" onClick={() => openLibrary("gems")}>
          Add your first gem
        </Button>
      </EmptyState>
    );
  }
  if (blank)
    return <EmptyState icon="edit" title="Start with your prompt" text="The gems that fit it will show up here." />;
  if (lastRemoval)
    return <EmptyState icon="check" tone="neutral" title="Nothing left" text="Only your own words will be sent." />;
  return (
    <EmptyState icon="check" tone="neutral" title="Nothing to add" text="None of your gems bear on this prompt." />
  );
}

/** The chips, or the reason that there are none, and what the conversation has had already. */
export function Proposal({ review, show }: { review: Review; show(view: View): void }) {
  const { reply, gems, contexts } = review;
  if (review.failure) return <FailureState failure={review.failure} onRetry={review.retry} />;
  if (!reply) return <Loading label="Finding gems" />;
  if (reply.mode === "off") {
    return (
      <EmptyState icon="mute" tone="neutral" title="Backstory is off on this site" text="It adds nothing here.">
        <Button onClick={() => openLibrary("settings")}>Open settings</Button>
      </EmptyState>
    );
  }

  const { told, trace } = reply;
  const sendAgain = (id: string) => (
    <Button variant="ghost" onClick={() => review.sendAgain(id)}>
      Send again
    </Button>
  );
  return (
    <>
      {gems.length + contexts.length === 0 && <Nothing review={review} />}
      <ul class="chips" aria-label="Documents to add">
        {contexts.map((context) => (
          <Chip
            key={context.id}
            icon={iconOf(context)}
            tone="good"
            text={shorten(context.title, 120)}
            detail={describe(context)}
            tokens={context.metadata.tokenCount}
            action={{ icon: "eye", label: "Show text", onClick: () => show({ name: "context", context }) }}
            onRemove={() => review.removeContext(context)}
          />
        ))}
      </ul>
      <ul class="chips" aria-label="Gems to add">
        {gems.map((gem) => (
          <GemChip
            key={gem.id}
            gem={gem}
            action={{
              icon: "mute",
              label: `Not for ${trace.intent.kindLabel}`,
              onClick: () => review.mute(gem, trace.intent),
            }}
            onRemove={() => review.removeGem(gem)}
          />
        ))}
      </ul>
      {told.gems.length + told.contexts.length > 0 && (
        <section aria-labelledby="told">
          <h2 id="told">Already told in this chat</h2>
          <ul>
            {told.contexts.map((context) => (
              <Row key={context.id} icon={iconOf(context)} name={context.title} detail={describe(context)}>
                {sendAgain(context.id)}
                {context.origin === "bundle" && (
                  <IconButton icon="close" label="Detach" onClick={() => review.removeContext(context)} />
                )}
              </Row>
            ))}
            {told.gems.map(({ id, value }) => (
              <Row key={id} icon="gem" name={shorten(value)}>
                {sendAgain(id)}
              </Row>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}
