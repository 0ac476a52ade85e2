import { useState } from "preact/hooks";
import type { GemEdit, SemanticType } from "../../../protocol/generated";
import { Confirm } from "../../../ui/confirm";
import { Select } from "../../../ui/field";
import { count } from "../../../ui/wording";
import { CollectionField } from "./collection-field";
import { typeOptions } from "./filter";
import type { GemStore } from "./store";

interface LabelsDialogProps {
  gems: number;
  store: GemStore;
  onSave(edit: GemEdit): void;
  onClose(): void;
}

/** Asks for the collection and the type to give to many gems. */
export function LabelsDialog({ gems, store, onSave, onClose }: LabelsDialogProps) {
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
      <Select<typeof type> label="Type" options={[["", "No change"], ...typeOptions]} value={type} onChange={setType} />
    </Confirm>
  );
}
