import "./tabs.css";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";

export interface Tab<Id extends string> {
  id: Id;
  title: string;
  count?: number;
}

interface TabsProps<Id extends string> {
  label: string;
  tabs: Tab<Id>[];
  current: Id;
  onChange(id: Id): void;
  /** The current tab's content. */
  children: ComponentChildren;
}

/** A row of tabs over one panel. The left and right arrows, Home and End move between them. */
export function Tabs<Id extends string>({ label, tabs, current, onChange, children }: TabsProps<Id>) {
  const prefix = useId();
  const onKeyDown = ({ key }: KeyboardEvent) => {
    const index = tabs.findIndex(({ id }) => id === current);
    const target = { ArrowLeft: index - 1, ArrowRight: (index + 1) % tabs.length, Home: 0, End: -1 }[key];
    const next = target === undefined ? undefined : tabs.at(target);
    if (!next) return;
    onChange(next.id);
    document.getElementById(`${prefix}-${next.id}`)?.focus();
  };
  return (
    <>
      <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
        {tabs.map(({ id, title, count }) => (
          <button
            key={id}
            id={`${prefix}-${id}`}
            type="button"
            role="tab"
            aria-selected={id === current}
            aria-controls={prefix}
            tabIndex={id === current ? 0 : -1}
            onClick={() => onChange(id)}
          >
            {title}
            {count !== undefined && <span class="tab-count">{count.toLocaleString("en")}</span>}
          </button>
        ))}
      </div>
      <div id={prefix} class="tab-panel" role="tabpanel" aria-labelledby={`${prefix}-${current}`}>
        {children}
      </div>
    </>
  );
}
