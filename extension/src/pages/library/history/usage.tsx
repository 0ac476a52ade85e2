import { useMemo, useState } from "preact/hooks";
import type { Usage } from "../../../protocol/generated";
import { LongList } from "../../../ui/long-list";
import { EmptyState } from "../../../ui/states";

const fates = { used: "Used", removed: "Always removed", never: "Never used" };
type Fate = keyof typeof fates;
const fateIds = Object.keys(fates) as Fate[];
const kinds = ["Gems", "Sources"] as const;
type Kind = (typeof kinds)[number];

function group(usage: Usage[]): Record<Kind, Record<Fate, Usage[]>> {
  const empty = (): Record<Fate, Usage[]> => ({ used: [], removed: [], never: [] });
  const groups = { Gems: empty(), Sources: empty() };
  for (const item of usage) {
    groups[item.isSource ? "Sources" : "Gems"][item.sent ? "used" : item.removed ? "removed" : "never"].push(item);
  }
  return groups;
}

/** How gems and sources have fared. Each legend entry lists its members below. */
export function UsageCharts({ usage }: { usage: Usage[] }) {
  const groups = useMemo(() => group(usage), [usage]);
  const [picked, setPicked] = useState<{ kind: Kind; fate: Fate }>();
  const parts = kinds.flatMap((kind) => fateIds.map((fate) => ({ kind, fate })));
  const shown = picked ?? parts.find(({ kind, fate }) => groups[kind][fate].length > 0);
  if (!shown) return <EmptyState icon="history" tone="neutral" title="Nothing to chart" text="The library is empty." />;
  const items = groups[shown.kind][shown.fate];
  const most = items.reduce((max, { sent, removed }) => Math.max(max, sent + removed), 1);
  const title = `${shown.kind}: ${fates[shown.fate].toLowerCase()}`;

  return (
    <div class="usage">
      <div class="usage-charts">
        {kinds.map((kind) => (
          <fieldset key={kind}>
            <legend>{kind}</legend>
            <div class="usage-bar" aria-hidden="true">
              {fateIds.map((fate) => {
                const { length } = groups[kind][fate];
                return length > 0 && <span key={fate} data-fate={fate} style={{ flexGrow: length }} />;
              })}
            </div>
            {fateIds.map((fate) => (
              <button
                key={fate}
                type="button"
                aria-pressed={kind === shown.kind && fate === shown.fate}
                onClick={() => setPicked({ kind, fate })}
              >
                <span data-fate={fate} />
                <span class="spacer">{fates[fate]}</span>{" "}
                <strong>{groups[kind][fate].length.toLocaleString("en")}</strong>
              </button>
            ))}
          </fieldset>
        ))}
      </div>
      <h3>{title}</h3>
      {items.length === 0 && <p class="soft">None</p>}
      <LongList label={title} items={items} chosenBy={title}>
        {({ id, title, sent, removed }) => (
          <li key={id}>
            <span class="user-text" dir="auto">
              {title}
            </span>
            {sent + removed > 0 && (
              <>
                <div class="usage-bar" aria-hidden="true" style={{ width: `${(100 * (sent + removed)) / most}%` }}>
                  {sent > 0 && <span data-fate="used" style={{ flexGrow: sent }} />}
                  {removed > 0 && <span data-fate="removed" style={{ flexGrow: removed }} />}
                </div>
                <span class="soft">
                  {[sent && `${sent} sent`, removed && `${removed} removed`].filter(Boolean).join(", ")}
                </span>
              </>
            )}
          </li>
        )}
      </LongList>
    </div>
  );
}
