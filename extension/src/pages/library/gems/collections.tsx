import { useState } from "preact/hooks";
import type { Collection } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { Confirm } from "../../../ui/confirm";
import { LongList } from "../../../ui/long-list";
import { count, quote } from "../../../ui/wording";
import { CollectionField } from "./collection-field";
import type { GemStore } from "./store";

interface CollectionsProps {
  collections: Collection[];
  store: GemStore;
  onOpen(name: string): void;
}

/** The collections in use. Renaming one to another's name merges them. */
export function Collections({ collections, store, onOpen }: CollectionsProps) {
  const [renaming, setRenaming] = useState<Collection>();
  return (
    <div class="collections">
      <LongList label="Collections" items={collections}>
        {(collection) => (
          <li key={collection.name}>
            <button type="button" class="user-text" onClick={() => onOpen(collection.name)}>
              {collection.name}
            </button>
            <span class="soft">{count(collection.gems, "gem")}</span>
            <Button variant="ghost" icon="edit" onClick={() => setRenaming(collection)}>
              Rename or merge
            </Button>
          </li>
        )}
      </LongList>
      {renaming && (
        <RenameDialog from={renaming} collections={collections} store={store} onClose={() => setRenaming(undefined)} />
      )}
    </div>
  );
}

interface RenameDialogProps {
  from: Collection;
  collections: Collection[];
  store: GemStore;
  onClose(): void;
}

function RenameDialog({ from, collections, store, onClose }: RenameDialogProps) {
  const [typed, setTyped] = useState("");
  const name = typed.trim().replace(/\s+/g, " ");
  const into = collections.find((other) => other.name !== from.name && other.name.toLowerCase() === name.toLowerCase());
  return (
    <Confirm
      title={`Rename or merge ${quote(from.name)}`}
      action={into ? "Merge" : "Rename"}
      disabled={name === "" || name === from.name}
      onConfirm={() => store.renameCollection(from.name, into?.name ?? name)}
      onClose={onClose}
    >
      <CollectionField
        label="New name"
        placeholder="A new name, or another collection’s"
        gems={store.gems}
        value={typed}
        onChange={setTyped}
      />
      <p class="soft">
        {into
          ? `${count(from.gems, "gem")} will join ${quote(into.name)}. A site that never gets one of the two will get neither.`
          : "A site that never gets this collection will not get it under its new name either."}
      </p>
    </Confirm>
  );
}
