import type { ComponentChildren } from "preact";
import { useEffect, useId, useRef } from "preact/hooks";

interface SectionProps {
  title: string;
  /** Makes `#settings/<anchor>` open the page at this section. */
  anchor?: string;
  children: ComponentChildren;
}

export function Section({ title, anchor, children }: SectionProps) {
  const id = useId();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => {
    if (!anchor || location.hash !== `#settings/${anchor}`) return;
    heading.current?.focus({ preventScroll: true });
    heading.current?.scrollIntoView();
  }, [anchor]);
  return (
    <section class="settings-section" aria-labelledby={id}>
      <h2 id={id} ref={heading} tabIndex={-1}>
        {title}
      </h2>
      <div class="settings-card">{children}</div>
    </section>
  );
}

/** A setting's name and explanation, with its value or control beside them. */
export function Row({ name, detail, children }: { name: string; detail?: string; children?: ComponentChildren }) {
  return (
    <div class="settings-row">
      <div>
        <h3>{name}</h3>
        {detail && <p class="soft">{detail}</p>}
      </div>
      {children}
    </div>
  );
}
