import "./chip.css";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { IconButton } from "./button";
import { Icon, type IconName } from "./icon";

export type Tone = "neutral" | "accent" | "good" | "warn" | "danger";

interface ChipProps {
  icon: IconName;
  tone?: Tone;
  text: string;
  onRemove: () => void;
  /** The line under the text: why it is here, and any further actions. */
  children: ComponentChildren;
}

/** One removable thing that will go into a prompt. Chips belong in a list. */
export function Chip({ icon, tone = "accent", text, onRemove, children }: ChipProps) {
  const id = useId();
  return (
    <li class="chip" onKeyDown={(event) => (event.key === "Backspace" || event.key === "Delete") && onRemove()}>
      <span class={`chip-icon tone-${tone}`}>
        <Icon name={icon} size={14} />
      </span>
      <p id={id} class="chip-text user-text" dir="auto">
        {text}
      </p>
      <IconButton icon="close" label="Remove" describedBy={id} onClick={onRemove} />
      <div class="chip-detail">{children}</div>
    </li>
  );
}

interface TagProps {
  tone?: Tone;
  icon?: IconName;
  remove?: { label: string; onClick: () => void };
  children: ComponentChildren;
}

/** A small label: a collection, a type or a status. */
export function Tag({ tone = "neutral", icon, remove, children }: TagProps) {
  return (
    <span class={`tag tone-${tone}`}>
      {icon && <Icon name={icon} size={12} />}
      <span class="tag-text">{children}</span>
      {remove && (
        <button type="button" title={remove.label} aria-label={remove.label} onClick={remove.onClick}>
          <Icon name="close" size={12} />
        </button>
      )}
    </span>
  );
}
