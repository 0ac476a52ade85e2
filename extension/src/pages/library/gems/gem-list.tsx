import { useId } from "preact/hooks";
import type { Gem } from "../../../protocol/generated";
import { allOrSome, Checkbox } from "../../../ui/checkbox";
import { LongList } from "../../../ui/long-list";
import { BulkActions } from "./bulk-actions";
import type { Filter } from "./filter";
import { GemRow } from "./gem-row";
import { useSelection } from "./selection";
import type { GemStore } from "./store";

interface GemListProps {
  title: string;
  gems: Gem[];
  /** What chose the gems. A new filter starts again from the first page. */
  filter: Filter;
  store: GemStore;
}

export function GemList({ title, gems, filter, store }: GemListProps) {
  const id = useId();
  const selection = useSelection(gems);
  const ticked = selection.gems.length;
  return (
    <section class="gem-list" aria-labelledby={id}>
      <div class="gem-list-head">
        <Checkbox
          label="Select all"
          describedBy={id}
          checked={allOrSome(ticked, gems.length)}
          onChange={() => selection.setAll(ticked === 0)}
        />
        <h2 id={id} class={ticked > 0 ? "visually-hidden" : undefined}>
          {title}
        </h2>
        {ticked > 0 && <BulkActions selection={selection} store={store} />}
      </div>
      <LongList items={gems} chosenBy={filter}>
        {(gem) => <GemRow key={gem.id} gem={gem} store={store} selection={selection} />}
      </LongList>
    </section>
  );
}
