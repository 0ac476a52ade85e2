import { useState } from "preact/hooks";
import type { GemEdit } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { LabelsDialog } from "./labels-dialog";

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
