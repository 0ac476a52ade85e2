import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../../ui/button";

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
    <div ref={end} class="show-more">
      <Button variant="ghost" onClick={onMore}>
        Show more
      </Button>
    </div>
  );
}
