import "./chip.css";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import { IconButton } from "./button";
import { Icon, type IconName } from "./icon";
import { count } from "./wording";

export type Tone = "neutral" | "accent" | "good" | "warn" | "danger";

export interface ChipProps {
  icon: IconName;
  tone?: Tone;
  text: string;
  /** Why it is here. */
  detail: string;
  /** What it costs. */
  tokens: number;
  /** One more thing to do with it. Its label shows on hover and focus, where there is room. */
  action?: { icon: IconName; label: string; onClick: () => void };
  onRemove: () => void;
}

/** One removable thing that will go into a prompt. Chips belong in a list. */
export function Chip({ icon, tone = "accent", text, detail, tokens, action, onRemove }: ChipProps) {
  const id = useId();
  return (
    <li class="chip" onKeyDown={(event) => (event.key === "Backspace" || event.key === "Delete") && onRemove()}>
      <span class={`chip-icon tone-${tone}`}>
        <Icon name={icon} size={14} />
      </span>
      <div class="chip-line">
        <p id={id} class="chip-text user-text" dir="auto">
          {text}
        </p>
        <div class="chip-action">
          {action && (
            <button type="button" title={action.label} aria-describedby={id} onClick={action.onClick}>
              <span>{action.label}</span>
              <Icon name={action.icon} size={14} />
            </button>
          )}
        </div>
        <IconButton icon="close" label="Remove" describedBy={id} onClick={onRemove} />
      </div>
      <p class="chip-detail">
        <span>{detail}</span>
        <span>{count(tokens, "token")}</span>
      </p>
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
