import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/button";
import type { Tone } from "../../ui/chip";
import { Icon, type IconName } from "../../ui/icon";
import { quote, sentence, shorten } from "../../ui/wording";
import type { Result } from "./run";

const FILES_SHOWN = 8;

function verdict({ counts, cancelled }: Result): [title: string, tone: Tone, icon: IconName] {
  if (cancelled) return ["Import cancelled", "neutral", "info"];
  if (counts.imported > 0) return counts.failed ? ["Imported in part", "warn", "alert"] : ["Imported", "good", "check"];
  if (counts.failed > 0) return ["Nothing was imported", "danger", "alert"];
  return [counts.present > 0 ? "Nothing new to import" : "Nothing was imported", "neutral", "info"];
}

const readAs = { gems: ", read as gems", source: ", read as a source" };

/** How an import ended: its counts, and the reason for everything that was left out. */
export function Summary({ result, children }: { result: Result; children?: ComponentChildren }) {
  const { counts, read, stoppedIn } = result;
  const totals = (["imported", "skipped", "failed"] as const)
    .map((outcome) => `${counts[outcome].toLocaleString("en")} ${outcome}`)
    .join(", ");
  const [title, tone, icon] = verdict(result);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), [result]);
  const notes = [...new Set(read.flatMap((input) => input.notes))];
  return (
    <section class="import-card import-summary" aria-label="Result of the import">
      <header>
        <span class={`empty-state-icon tone-${tone}`}>
          <Icon name={icon} size={18} />
        </span>
        <div class="spacer">
          <h2 ref={heading} tabIndex={-1}>
            {title}
          </h2>
          <p class="soft">
            {stoppedIn === undefined
              ? totals
              : `Stopped in ${quote(stoppedIn)}${read.length > 0 ? `. Before it: ${totals}` : ""}`}
          </p>
        </div>
        {children}
      </header>
      <ul>
        {result.cancelled && <li>What was already saved is kept. Import it again to go on from there.</li>}
        {read.slice(0, FILES_SHOWN).map(({ name, formats, as }, index) => (
          <li key={index}>
            <strong>{name}:</strong> <span class="soft">{`${formats.join(", ")}${as ? readAs[as] : ""}`}</span>
          </li>
        ))}
        {read.length > FILES_SHOWN && <li class="soft">and {read.length - FILES_SHOWN} more files</li>}
        {counts.reasons.map(({ failed, reason, count, examples }) => (
          <li key={`${failed} ${reason}`}>
            <strong class={failed ? "import-failed" : undefined}>
              {count.toLocaleString("en")} {failed ? "failed" : "skipped"}:
            </strong>{" "}
            {reason}
            <small dir="auto">
              {examples.map((example) => shorten(example, 80)).join(" · ")}
              {examples.length > 0 && count > examples.length && " · …"}
            </small>
          </li>
        ))}
        {notes.map((note) => (
          <li key={note}>{sentence(note)}</li>
        ))}
      </ul>
      {counts.forgotten ? (
        <footer>
          <Button icon="undo" onClick={result.includeDeleted}>
            Import the {counts.forgotten.toLocaleString("en")} deleted earlier
          </Button>
        </footer>
      ) : null}
    </section>
  );
}
