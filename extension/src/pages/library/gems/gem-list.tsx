import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Gem } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import type { Filter } from "./filter";
import { GemRow } from "./gem-row";
import type { GemStore } from "./store";

const PAGE = 60;

interface GemListProps {
  title: string;
  gems: Gem[];
  /** What chose the gems. A new filter starts again from the first page. */
  filter: Filter;
  store: GemStore;
}

/** Draws a page of gems, and another each time the end comes into view, so its cost does not grow with the library. */
export function GemList({ title, gems, filter, store }: GemListProps) {
  const id = useId();
  const [paging, setPaging] = useState({ filter, shown: PAGE });
  const shown = paging.filter === filter ? paging.shown : PAGE;
  const showMore = () => setPaging({ filter, shown: shown + PAGE });
  const end = useRef<HTMLDivElement>(null);
  const more = shown < gems.length;
  useEffect(() => {
    if (!more || !end.current) return;
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && showMore());
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [more, shown, filter]);

  return (
    <section class="gem-list" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
      <ul>
        {gems.slice(0, shown).map((gem) => (
          <GemRow key={gem.id} gem={gem} store={store} />
        ))}
      </ul>
      {more && (
        <div ref={end} class="gem-list-end">
          <Button variant="ghost" onClick={showMore}>
            Show more
          </Button>
        </div>
      )}
    </section>
  );
}
