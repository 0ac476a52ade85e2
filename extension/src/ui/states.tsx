import "./states.css";
import type { ComponentChildren } from "preact";
import type { Failure } from "../protocol/failure";
import { Button, CopyButton } from "./button";
import type { Tone } from "./chip";
import { Icon, type IconName } from "./icon";
import { sentence } from "./wording";

interface EmptyStateProps {
  icon: IconName;
  tone?: Tone;
  title: string;
  text?: string;
  children?: ComponentChildren;
}

export function EmptyState({ icon, tone = "accent", title, text, children }: EmptyStateProps) {
  return (
    <div class="empty-state">
      <span class={`empty-state-icon tone-${tone}`}>
        <Icon name={icon} size={20} />
      </span>
      <h2>{title}</h2>
      {text && <p class="soft">{text}</p>}
      {children}
    </div>
  );
}

/** A failure's cause and fix, in place of what could not be loaded. */
export function FailureState({ failure, onRetry }: { failure: Failure; onRetry: () => void }) {
  const { code, message, fix, command } = failure.fields;
  return (
    <div role="alert">
      <EmptyState
        icon={code.startsWith("host_") ? "plug" : "alert"}
        tone="warn"
        title={fix ? message : "Backstory could not do that"}
        text={fix ?? sentence(message)}
      >
        {command && <Command>{command}</Command>}
        <Button onClick={onRetry}>Try again</Button>
      </EmptyState>
    </div>
  );
}

/** Something to run in a terminal. */
export function Command({ children }: { children: string }) {
  return (
    <div class="command">
      <code>{children}</code>
      <CopyButton variant="ghost" text={children}>
        Copy
      </CopyButton>
    </div>
  );
}

interface NoticeProps {
  tone?: Tone;
  icon?: IconName;
  action?: ComponentChildren;
  children: ComponentChildren;
}

/** A line of news beside content that still works. */
export function Notice({ tone = "neutral", icon = "info", action, children }: NoticeProps) {
  return (
    <div class={`notice tone-${tone}`} role={tone === "danger" ? "alert" : "status"}>
      <Icon name={icon} size={14} />
      <p>{children}</p>
      {action}
    </div>
  );
}

/** Stands in for a list while it loads. */
export function Loading({ label }: { label: string }) {
  return (
    <div class="loading" role="status" aria-label={label}>
      <span />
      <span />
      <span />
    </div>
  );
}
