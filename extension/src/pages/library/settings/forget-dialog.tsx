import { useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { Forgotten, Scope } from "../../../protocol/generated";
import { Confirm } from "../../../ui/confirm";
import { DateField, Select, TextField } from "../../../ui/field";
import { Notice } from "../../../ui/states";
import { usePerform } from "../../../ui/toast";
import { count, describeFailure } from "../../../ui/wording";
import { useQuery } from "../../query";

const COUNT_DELAY_MS = 200;
const HOUR_MS = 3_600_000;
const HOURS = { hour: 1, day: 24, week: 7 * 24 };

type Extent = "site" | keyof typeof HOURS | "dates" | "everything";

const EXTENTS: [Extent, string][] = [
  ["site", "Everything from one site"],
  ["hour", "The last hour"],
  ["day", "The last 24 hours"],
  ["week", "The last 7 days"],
  ["dates", "Between two dates"],
  ["everything", "Everything"],
];

/** Returns nothing while the choice is incomplete. */
function scopeOf(extent: Extent, site: string, from: string, to: string): Scope | undefined {
  if (extent === "everything") return { everything: true };
  if (extent === "site") return site ? { site } : undefined;
  if (extent === "dates") return from && from <= to ? { dateRange: { from, to } } : undefined;
  return { dateRange: { from: new Date(Date.now() - HOURS[extent] * HOUR_MS).toISOString() } };
}

function describe({ gems, sources, receipts, proposals }: Forgotten): string {
  const parts = Object.entries({ gem: gems, source: sources, receipt: receipts, proposal: proposals })
    .filter(([, amount]) => amount > 0)
    .map(([noun, amount]) => count(amount, noun));
  return new Intl.ListFormat("en-GB").format(parts);
}

/** Asks what to forget, and shows what that covers before anything goes. */
export function ForgetDialog({ onForgotten, onClose }: { onForgotten(): void; onClose(): void }) {
  const perform = usePerform();
  const [extent, setExtent] = useState<Extent>("site");
  const [site, setSite] = useState("");
  const [from, setFrom] = useState("");
  const [to, setTo] = useState("");
  const { data, failure, loading } = useQuery(
    async (signal) => {
      const scope = scopeOf(extent, site.trim(), from, to);
      return (
        scope && { scope, covered: describe(await call("library.forget", { ...scope, dryRun: true }, { signal })) }
      );
    },
    [extent, site, from, to],
    COUNT_DELAY_MS,
  );
  const forget = () =>
    perform(async () => {
      const forgotten = await call("library.forget", data?.scope ?? {}, { timeoutMs: HOUR_MS }).finally(onForgotten);
      return { text: `Forgot ${describe(forgotten) || "nothing"}` };
    });

  return (
    <Confirm title="Forget" action="Forget" disabled={loading || !data?.covered} onConfirm={forget} onClose={onClose}>
      <Select label="What to forget" value={extent} options={EXTENTS} onChange={setExtent} />
      {extent === "site" && <TextField label="Site" placeholder="example.com" value={site} onChange={setSite} />}
      {extent === "dates" && (
        <>
          <DateField label="First day" value={from} onChange={setFrom} />
          <DateField label="Last day" value={to} onChange={setTo} />
        </>
      )}
      {extent === "dates" && to && to < from && <Notice>The last day is before the first.</Notice>}
      {failure ? (
        <Notice>{describeFailure(failure)}</Notice>
      ) : (
        data && (
          <Notice tone={data.covered ? "warn" : "neutral"}>
            {data.covered ? `${data.covered} will be deleted. This cannot be undone.` : "Nothing matches."}
          </Notice>
        )
      )}
    </Confirm>
  );
}
