import "./switch.css";

interface SwitchProps {
  /** For screen readers. What the switch does is written beside it. */
  label: string;
  checked: boolean;
  /** A disabled switch keeps the focus, as a disabled button does. */
  disabled?: boolean;
  /** Called within the click, so it may ask for a permission. */
  onChange(checked: boolean): void;
}

/** Turns something on or off at once. */
export function Switch({ label, checked, disabled, onChange }: SwitchProps) {
  return (
    <button
      type="button"
      role="switch"
      class="switch"
      aria-label={label}
      aria-checked={checked}
      aria-disabled={disabled}
      onClick={() => disabled || onChange(!checked)}
    />
  );
}
