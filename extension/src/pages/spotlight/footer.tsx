import type { ComponentChildren } from "preact";
import { Icon, Mark } from "../../ui/icon";
import { Notice } from "../../ui/states";
import type { Actions } from "./actions";

interface FooterProps {
  actions: Actions;
  /** What is on show, in a few words. Screen readers announce it, or the last action's outcome in its place. */
  status: string;
  children: ComponentChildren;
}

export function Footer({ actions: { outcome }, status, children }: FooterProps) {
  const done = outcome && !outcome.failed;
  return (
    <>
      {outcome?.failed && (
        <Notice tone="danger" icon="alert">
          {outcome.text}
        </Notice>
      )}
      <div class="spotlight-footer">
        {done ? <Icon name="check" size={18} /> : <Mark size={18} />}
        <p class={done ? "spacer" : "spacer soft"} role="status">
          {done ? outcome.text : status}
        </p>
        {children}
      </div>
    </>
  );
}
