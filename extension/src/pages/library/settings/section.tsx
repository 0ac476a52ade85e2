import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export function Section({ title, children }: { title: string; children: ComponentChildren }) {
  const id = useId();
  return (
    <section class="settings-section" aria-labelledby={id}>
      <h2 id={id}>{title}</h2>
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
