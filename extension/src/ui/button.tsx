import "./button.css";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { copyText } from "./clipboard";
import { Icon, type IconName } from "./icon";

interface ButtonProps {
  variant?: "primary" | "plain" | "ghost";
  icon?: IconName;
  /** A key that does the same, shown as a hint. */
  keyHint?: string;
  submit?: boolean;
  /** A disabled button keeps the focus, so keyboard users do not lose their place. */
  disabled?: boolean;
  onClick?: () => void;
  children: ComponentChildren;
}

export function Button({ variant = "plain", icon, keyHint, submit, disabled, onClick, children }: ButtonProps) {
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${variant}`}
      aria-disabled={disabled}
      onClick={(event) => (disabled ? event.preventDefault() : onClick?.())}
    >
      {icon && <Icon name={icon} size={14} />}
      {children}
      {keyHint && <Key>{keyHint}</Key>}
    </button>
  );
}

interface IconButtonProps {
  icon: IconName;
  label: string;
  pressed?: boolean;
  /** The id of the text that says what the button acts on. */
  describedBy?: string;
  onClick: () => void;
}

export function IconButton({ icon, label, pressed, describedBy, onClick }: IconButtonProps) {
  return (
    <button
      type="button"
      class="icon-button"
      title={label}
      aria-label={label}
      aria-pressed={pressed}
      aria-describedby={describedBy}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

export function CopyButton({ text, children, ...rest }: { text: string } & Omit<ButtonProps, "onClick" | "icon">) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setCopied(false), copied ? 3000 : 0);
    return () => clearTimeout(timer);
  }, [copied]);
  return (
    <Button {...rest} icon={copied ? "check" : "copy"} onClick={() => setCopied(copyText(text))}>
      <span aria-live="polite">{copied ? "Copied" : children}</span>
    </Button>
  );
}

/** A key's name, as a hint for sighted users. */
export function Key({ children }: { children: string }) {
  return (
    <span class="key" aria-hidden="true">
      {children}
    </span>
  );
}
