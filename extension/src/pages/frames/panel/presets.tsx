import { useState } from "preact/hooks";
import type { Call } from "../../../protocol/call";
import { Failure } from "../../../protocol/failure";
import { Button, IconButton } from "../../../ui/button";
import { TextField } from "../../../ui/field";
import { EmptyState, FailureState, Notice } from "../../../ui/states";
import { describeFailure, shorten } from "../../../ui/wording";
import { useQuery } from "../../query";
import { Row } from "../row";
import type { Review } from "./review";

/** Saves the conversation's bundle under a name, and applies one that was saved. */
export function Presets({ call, review, onApplied }: { call: Call; review: Review; onApplied(): void }) {
  const list = useQuery((signal) => call("presets.list", {}, { signal }), []);
  const [name, setName] = useState("");
  const [deleting, setDeleting] = useState<string>();
  const [failure, setFailure] = useState<Failure>();
  const presets = list.data?.presets;
  const replace = presets?.some((preset) => preset.name.toLowerCase() === name.trim().toLowerCase());
  const canSave = review.attachments.some(({ gone }) => !gone);

  const change = async (request: Promise<unknown>) => {
    const failed = await request.then(() => undefined, Failure.from);
    setFailure(failed);
    if (!failed) setName("");
    list.reload();
  };
  const save = (event: Event) => {
    event.preventDefault();
    if (name.trim() !== "") void change(call("presets.save", { name, replace }));
  };

  if (list.failure) return <FailureState failure={list.failure} onRetry={list.reload} />;
  return (
    <>
      {canSave && (
        <form class="form-line" onSubmit={save}>
          <TextField
            label="Preset name"
            hideLabel
            placeholder="Name what is attached to this chat"
            value={name}
            onChange={setName}
          />
          <Button submit disabled={name.trim() === ""}>
            {replace ? "Replace preset" : "Save as preset"}
          </Button>
        </form>
      )}
      {failure && <Notice tone="danger">{describeFailure(failure)}</Notice>}
      {presets?.length === 0 && (
        <EmptyState
          icon="bookmark"
          title="No presets yet"
          text="Attach documents and name them, to use them in any chat."
        />
      )}
      <ul aria-label="Presets">
        {presets?.map(({ name: preset, attachments }) => {
          const titles = new Set(attachments.map(({ title, gone }) => (gone ? "a deleted document" : title)));
          return (
            <Row key={preset} icon="bookmark" name={preset} detail={shorten([...titles].join(", "), 120)}>
              {deleting === preset ? (
                <Button icon="trash" onClick={() => change(call("presets.delete", { name: preset }))}>
                  Delete for good
                </Button>
              ) : (
                <IconButton icon="trash" label="Delete" onClick={() => setDeleting(preset)} />
              )}
              <Button onClick={async () => (await review.updateBundle({ preset })) && onApplied()}>Apply</Button>
            </Row>
          );
        })}
      </ul>
    </>
  );
}
