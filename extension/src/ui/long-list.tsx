import "./long-list.css";
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "./button";

const PAGE = 60;

interface LongListProps<Item> {
  label?: string;
  items: Item[];
  /** What chose the items. When it changes, the list starts again from its first page. */
  chosenBy?: unknown;
  /** Returns a keyed list item. */
  children(item: Item, index: number): ComponentChildren;
}

/** Draws a page of items, and another each time the end comes into view, so its cost does not grow with their number. */
export function LongList<Item>({ label, items, chosenBy, children }: LongListProps<Item>) {
  const [paging, setPaging] = useState({ chosenBy, shown: PAGE });
  const shown = paging.chosenBy === chosenBy ? paging.shown : PAGE;
  const showMore = () => setPaging({ chosenBy, shown: shown + PAGE });
  const end = useRef<HTMLDivElement>(null);
  const more = shown < items.length;
  useEffect(() => {
    if (!more || !end.current) return;
    const observer = new IntersectionObserver(([entry]) => entry?.isIntersecting && showMore());
    observer.observe(end.current);
    return () => observer.disconnect();
  }, [more, shown, chosenBy]);

  return (
    <>
      <ul aria-label={label}>{items.slice(0, shown).map(children)}</ul>
      {more && (
        <div ref={end} class="long-list-end">
          <Button variant="ghost" onClick={showMore}>
            Show more
          </Button>
        </div>
      )}
    </>
  );
}
