import "./history.css";
import { useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import { Button } from "../../../ui/button";
import { Confirm } from "../../../ui/confirm";
import { Select } from "../../../ui/field";
import { EmptyState, FailureState, Loading } from "../../../ui/states";
import { Tabs } from "../../../ui/tabs";
import { usePerform } from "../../../ui/toast";
import { count } from "../../../ui/wording";
import { useOnReturn, useQuery } from "../../query";
import { siteName } from "../../site-names";
import { ViewHeader } from "../shell";
import { Receipts } from "./receipts";
import { UsageCharts } from "./usage";

async function loadHistory(site: string, signal: AbortSignal) {
  const [{ receipts }, usage] = await Promise.all([
    call("receipts.list", { site }, { signal }),
    call("receipts.usage", { site }, { signal }),
  ]);
  const gems = new Set(receipts.flatMap((receipt) => receipt.gems.map(({ id }) => id)));
  const sources = new Set(receipts.flatMap((receipt) => receipt.contexts.map(({ contextId }) => contextId)));
  const told = `${count(gems.size, "gem")} and ${count(sources.size, "document")}, in ${count(receipts.length, "message")}`;
  return { site, receipts, told, ...usage };
}

export function HistoryView() {
  const perform = usePerform();
  const [site, setSite] = useState("");
  const [tab, setTab] = useState<"messages" | "usage">("messages");
  const [deleting, setDeleting] = useState<{ id?: string }>();
  const { data, failure, reload } = useQuery((signal) => loadHistory(site, signal), [site]);
  useOnReturn(reload);

  const remove = (id: string | undefined) =>
    perform(async () => {
      await (id ? call("receipts.deleteOne", { id }) : call("receipts.delete", { site })).finally(reload);
      return { text: id ? "Receipt deleted" : "History deleted" };
    });
  const sites = [...new Set([...Object.keys(data?.messages ?? {}), site])].filter(Boolean).sort();

  return (
    <>
      <ViewHeader title="History">
        What Backstory added to the messages that you sent. Your own words are not kept.
      </ViewHeader>
      {failure && <FailureState failure={failure} onRetry={reload} />}
      {!failure && !data && <Loading label="Loading history" />}
      {data && (
        <>
          <div class="history-head">
            <div role="status">
              <h2>{data.site ? `Told to ${siteName(data.site)}` : "Told to all sites"}</h2>
              <p class="soft">{data.receipts.length > 0 ? data.told : "Nothing on record"}</p>
            </div>
            <Select
              label="Site"
              hideLabel
              options={[
                ["", "All sites"],
                ...sites.map((each): [string, string] => [each, `${siteName(each)} (${data.messages[each] ?? 0})`]),
              ]}
              value={site}
              onChange={setSite}
            />
            <Button
              icon="trash"
              disabled={data.receipts.length === 0 && !data.usage.some(({ removed }) => removed > 0)}
              onClick={() => setDeleting({})}
            >
              Delete history
            </Button>
          </div>
          <div>
            <Tabs<typeof tab>
              label="History"
              tabs={[
                { id: "messages", title: "Messages", count: data.receipts.length },
                { id: "usage", title: "Usage" },
              ]}
              current={tab}
              onChange={setTab}
            >
              {tab === "usage" ? (
                <UsageCharts usage={data.usage} />
              ) : data.receipts.length > 0 ? (
                <Receipts receipts={data.receipts} site={data.site} onDelete={(id) => setDeleting({ id })} />
              ) : (
                <EmptyState
                  icon="history"
                  title="No receipts"
                  text="A message that you send with gems or documents leaves a receipt here. A temporary chat leaves none."
                />
              )}
            </Tabs>
          </div>
        </>
      )}
      {deleting && (
        <Confirm
          title={deleting.id ? "Delete this receipt?" : `Delete the history of ${site ? siteName(site) : "all sites"}?`}
          action="Delete"
          onConfirm={() => remove(deleting.id)}
          onClose={() => setDeleting(undefined)}
        >
          <p class="soft">
            This deletes Backstory’s record, and cannot be undone. A site keeps what it was told, and may be offered the
            same again.
          </p>
        </Confirm>
      )}
    </>
  );
}
