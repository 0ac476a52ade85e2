import { useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { Protection, Retention } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { Tag } from "../../../ui/chip";
import { Confirm } from "../../../ui/confirm";
import { Select } from "../../../ui/field";
import { usePerform } from "../../../ui/toast";
import { count } from "../../../ui/wording";
import { useSettings } from "../../settings";
import { ForgetDialog } from "./forget-dialog";
import { Row, Section } from "./section";

const PURGE_TIMEOUT_MS = 3_600_000;
const PERIODS = [0, 7, 30, 90, 365];

export function PrivacySection({ protection, onChanged }: { protection: Protection; onChanged(): void }) {
  const perform = usePerform();
  const [forgetting, setForgetting] = useState(false);
  const [purging, setPurging] = useState(false);
  const purge = async () => {
    setPurging(true);
    await perform(async () => {
      await call("library.purge", {}, { timeoutMs: PURGE_TIMEOUT_MS }).finally(onChanged);
      return { text: "Purged. What you deleted is gone from the disk." };
    });
    setPurging(false);
  };
  const snapshots = protection.snapshots.length;
  const keyPlace = protection.keyIn === "keychain" ? "the system keychain" : "a file that only you can read";

  return (
    <>
      <Section title="Privacy">
        <Row
          name="Encryption"
          detail={`The key is in ${keyPlace}. ${snapshots > 0 ? `${count(snapshots, "snapshot")} to restore from.` : "No snapshot has been taken yet."}`}
        >
          <Tag tone="good" icon="lock">
            On
          </Tag>
        </Row>
        <RetentionRow
          field="receiptDays"
          name="Keep receipts"
          things="Receipts"
          detail="The history of what each site was told."
        />
        <RetentionRow
          field="capturedDays"
          name="Keep captured pages"
          things="Automatically captured pages"
          detail="Pages that you saved yourself always stay."
        />
        <Row name="Forget" detail="A site, a stretch of time, or everything.">
          <Button onClick={() => setForgetting(true)}>Forget…</Button>
        </Row>
        <Row
          name="Purge"
          detail={
            protection.purgeDue
              ? "What you deleted is still in the encrypted files. Backstory rewrites them under a new key when it is next idle."
              : "Nothing that you deleted is left on the disk."
          }
        >
          <Button disabled={purging} onClick={purge}>
            {purging ? "Purging…" : "Purge now"}
          </Button>
        </Row>
      </Section>
      {forgetting && <ForgetDialog onForgotten={onChanged} onClose={() => setForgetting(false)} />}
    </>
  );
}

function RetentionRow(props: { field: keyof Retention; name: string; things: string; detail: string }) {
  const perform = usePerform();
  const { settings, update } = useSettings();
  const [asking, setAsking] = useState<number>();
  const saved = settings?.retention[props.field] ?? 0;
  const save = (days: number) => perform(() => update({ retention: { [props.field]: days } }).then(() => undefined));
  const options = [...new Set([...PERIODS, saved])].map((days): [string, string] => [
    String(days),
    days ? `For ${count(days, "day")}` : "For ever",
  ]);
  // Only a shorter period deletes anything.
  const choose = (days: number) => (days > 0 && (saved === 0 || days < saved) ? setAsking(days) : save(days));

  return (
    <Row name={props.name} detail={props.detail}>
      <Select
        label={props.name}
        hideLabel
        value={String(asking ?? saved)}
        options={options}
        onChange={(days) => choose(Number(days))}
      />
      {asking !== undefined && (
        <Confirm
          title={`${props.name} for ${count(asking, "day")}?`}
          action="Delete older ones"
          onConfirm={() => save(asking)}
          onClose={() => setAsking(undefined)}
        >
          <p class="soft">{props.things} older than that are deleted now, and from now on.</p>
        </Confirm>
      )}
    </Row>
  );
}
