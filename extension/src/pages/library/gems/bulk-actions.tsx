import { useState } from "preact/hooks";
import type { GemEdit, SemanticType } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { Confirm } from "../../../ui/confirm";
import { Select } from "../../../ui/field";
import { capitalise, count } from "../../../ui/wording";
import { CollectionField } from "./collection-field";
import { semanticTypes } from "./filter";
import type { Selection } from "./selection";
import type { GemStore } from "./store";

/** What can be done to the ticked gems at once. Each can be undone. */
export function BulkActions({ selection, store }: { selection: Selection; store: GemStore }) {
  const { gems } = selection;
  const [busy, setBusy] = useState(false);
  const [labelling, setLabelling] = useState(false);
  const run = async (change: Promise<boolean>) => {
    setBusy(true);
    if (await change) selection.setAll(false);
    setBusy(false);
  };
  const edit = (change: GemEdit, verb: string, which = gems) => run(store.updateMany(which, change, verb));
  // Marking a hidden gem as a favourite would show it to chats.
  const shown = gems.filter(({ state }) => state !== "hidden");
  const favourites = shown.every(({ state }) => state === "favorited");

  return (
    <fieldset class="bulk-actions" aria-label="Selected gems">
      <span class="spacer" role="status">
        {busy ? "Working…" : `${gems.length.toLocaleString("en")} selected`}
      </span>
      {shown.length > 0 && (
        <Button
          variant="ghost"
          icon="star"
          disabled={busy}
          onClick={() =>
            edit({ state: favourites ? "default" : "favorited" }, favourites ? "Unfavourited" : "Favourited", shown)
          }
        >
          {favourites ? "Unfavourite" : "Favourite"}
        </Button>
      )}
      <Button
        variant="ghost"
        icon={shown.length > 0 ? "eyeOff" : "eye"}
        disabled={busy}
        onClick={() => (shown.length > 0 ? edit({ state: "hidden" }, "Hid") : edit({ state: "default" }, "Unhid"))}
      >
        {shown.length > 0 ? "Hide" : "Show to chats"}
      </Button>
      <Button variant="ghost" icon="edit" disabled={busy} onClick={() => setLabelling(true)}>
        Labels
      </Button>
      <Button variant="ghost" icon="trash" disabled={busy} onClick={() => run(store.deleteMany(gems))}>
        Delete
      </Button>
      {labelling && (
        <LabelsDialog
          gems={gems.length}
          store={store}
          onSave={(change) => edit(change, "Relabelled")}
          onClose={() => setLabelling(false)}
        />
      )}
    </fieldset>
  );
}

interface LabelsDialogProps {
  gems: number;
  store: GemStore;
  onSave(edit: GemEdit): void;
  onClose(): void;
}

function LabelsDialog({ gems, store, onSave, onClose }: LabelsDialogProps) {
  const [name, setName] = useState("");
  const [how, setHow] = useState<"addTo" | "moveTo">("addTo");
  const [type, setType] = useState<SemanticType | "">("");
  return (
    <Confirm
      title={`Label ${count(gems, "gem")}`}
      action="Save"
      disabled={!name.trim() && !type}
      onConfirm={() => onSave({ [how]: name, semanticType: type || undefined })}
      onClose={onClose}
    >
      <CollectionField label="Collection" placeholder="No change" gems={store.gems} value={name} onChange={setName} />
      <Select<typeof how>
        label="Their other collections"
        hint={how === "moveTo" ? "A site rule that blocks one of those will no longer cover these gems." : undefined}
        options={[
          ["addTo", "Stay in them too"],
          ["moveTo", "Move out of them"],
        ]}
        value={how}
        onChange={setHow}
      />
      <Select<typeof type>
        label="Type"
        options={[["", "No change"], ...semanticTypes.map((each): [SemanticType, string] => [each, capitalise(each)])]}
        value={type}
        onChange={setType}
      />
    </Confirm>
  );
}
