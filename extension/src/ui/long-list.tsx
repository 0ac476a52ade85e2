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

  return (
    <>
      <ul aria-label={label}>{items.slice(0, shown).map(children)}</ul>
      {shown < items.length && <ShowMore shown={shown} onMore={() => setPaging({ chosenBy, shown: shown + PAGE })} />}
    </>
  );
}

/** Ends a list, and asks for more once for each length of it, when it comes into view. */
export function ShowMore({ shown, onMore }: { shown: number; onMore(): void }) {
  const end = useRef<HTMLDivElement>(null);
  const latest = useRef(onMore);
  latest.current = onMore;
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => entries.at(-1)?.isIntersecting && latest.current());
    if (end.current) observer.observe(end.current);
    return () => observer.disconnect();
  }, [shown]);
  return (
    <div ref={end} class="long-list-end">
      <Button variant="ghost" onClick={onMore}>
        Show more
      </Button>
    </div>
  );
}
