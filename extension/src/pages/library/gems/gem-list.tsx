import { useEffect, useId, useRef, useState } from "preact/hooks";
import type { Gem } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { GemRow } from "./gem-row";
import type { GemStore } from "./store";

const PAGE = 60;

/** Draws a page of gems, and another each time the end comes into view, so its cost does not grow with the library. */
export function GemList({ title, gems, store }: { title: string; gems: Gem[]; store: GemStore }) {
  const id = useId();
  const [shown, setShown] = useState(PAGE);
  const end = useRef<HTMLDivElement>(null);
  const more = shown < gems.length;
  useEffect(() => {
    if (!more || !end.current) return;
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && setShown(shown + PAGE));
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [more, shown]);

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
          <Button variant="ghost" onClick={() => setShown(shown + PAGE)}>
            Show more
          </Button>
        </div>
      )}
    </section>
  );
}
