import { useMemo, useRef, useState } from "preact/hooks";
import type { Gem } from "../../../protocol/generated";

export type Selection = ReturnType<typeof useSelection>;

/** The ticked gems among those listed. One that a filter hides is never acted on. */
export function useSelection(listed: Gem[]) {
  const [ids, setIds] = useState<ReadonlySet<string>>(new Set());
  const last = useRef<string | undefined>(undefined);
  const gems = useMemo(() => (ids.size === 0 ? [] : listed.filter(({ id }) => ids.has(id))), [listed, ids]);
  return {
    gems,
    has: (gem: Gem) => ids.has(gem.id),
    setAll: (ticked: boolean) => setIds(new Set(ticked ? listed.map(({ id }) => id) : [])),
    /** With `range`, it also sets the gems between this one and the one set before. */
    set(gem: Gem, ticked: boolean, range: boolean) {
      const here = listed.indexOf(gem);
      const anchor = range ? listed.findIndex(({ id }) => id === last.current) : -1;
      const span = anchor < 0 ? [gem] : listed.slice(Math.min(here, anchor), Math.max(here, anchor) + 1);
      const next = new Set(ids);
      for (const { id } of span) next[ticked ? "add" : "delete"](id);
      last.current = gem.id;
      setIds(next);
    },
  };
}
