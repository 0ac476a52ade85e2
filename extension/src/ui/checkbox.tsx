import "./checkbox.css";

interface CheckboxProps {
  /** For screen readers, unless a label element holds the checkbox. */
  label?: string;
  id?: string;
  /** The id of the text that says what is being ticked. */
  describedBy?: string;
  checked: boolean | "mixed";
  onChange(checked: boolean, withShift: boolean): void;
}

export function Checkbox({ label, id, describedBy, checked, onChange }: CheckboxProps) {
  return (
    <input
      id={id}
      type="checkbox"
      class="checkbox"
      aria-label={label}
      aria-describedby={describedBy}
      checked={checked === true}
      indeterminate={checked === "mixed"}
      onClick={(event) => onChange(checked !== true, event.shiftKey)}
    />
  );
}

/** The state of a checkbox that stands for many. */
export function allOrSome(ticked: number, total: number): boolean | "mixed" {
  return ticked > 0 && (ticked === total || "mixed");
}
