import "./field.css";
import type { ComponentChildren, Ref } from "preact";
import { useId } from "preact/hooks";
import { Icon, type IconName } from "./icon";

interface FieldProps<Value extends string = string> {
  label: string;
  /** Keeps the label for screen readers only. */
  hideLabel?: boolean;
  hint?: string;
  value: Value;
  onChange: (value: Value) => void;
}

type Ids = { id: string; "aria-describedby"?: string };

function Field(props: Omit<FieldProps, "value" | "onChange"> & { children: (ids: Ids) => ComponentChildren }) {
  const id = useId();
  const hintId = props.hint && `${id}-hint`;
  return (
    <div class="field">
      <label for={id} class={props.hideLabel ? "visually-hidden" : "field-label"}>
        {props.label}
      </label>
      <div class="field-box">{props.children({ id, "aria-describedby": hintId })}</div>
      {props.hint && (
        <p id={hintId} class="field-hint">
          {props.hint}
        </p>
      )}
    </div>
  );
}

interface TextFieldProps extends FieldProps {
  placeholder?: string;
  icon?: IconName;
  /** Hides the text. It is not a password field, whose value the browser would offer to keep and sync. */
  secret?: boolean;
  inputRef?: Ref<HTMLInputElement>;
  /** The id of a datalist of suggestions. */
  list?: string;
  /** Shown inside the box, after the text. */
  children?: ComponentChildren;
}

export function TextField(props: TextFieldProps) {
  const { value, onChange, placeholder, icon, secret, inputRef, list, children, ...field } = props;
  return (
    <Field {...field}>
      {(ids) => (
        <>
          {icon && <Icon name={icon} />}
          <input
            {...ids}
            ref={inputRef}
            list={list}
            class={secret ? "secret" : undefined}
            spellcheck={secret ? false : undefined}
            dir="auto"
            autocomplete="off"
            placeholder={placeholder}
            value={value}
            onInput={(event) => onChange(event.currentTarget.value)}
          />
          {children}
        </>
      )}
    </Field>
  );
}

/** Its value is a day such as "2026-03-01", or empty. */
export function DateField({ value, onChange, ...field }: FieldProps) {
  return (
    <Field {...field}>
      {(ids) => (
        <input
          {...ids}
          type="date"
          max="9999-12-31"
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

export function TextArea({ value, onChange, placeholder, ...field }: FieldProps & { placeholder?: string }) {
  return (
    <Field {...field}>
      {(ids) => (
        <textarea
          {...ids}
          dir="auto"
          placeholder={placeholder}
          value={value}
          onInput={(event) => onChange(event.currentTarget.value)}
        />
      )}
    </Field>
  );
}

interface SelectProps<Value extends string> extends FieldProps<Value> {
  options: [value: Value, label: string][];
}

export function Select<Value extends string>({ value, onChange, options, ...field }: SelectProps<Value>) {
  return (
    <Field {...field}>
      {(ids) => (
        <select {...ids} value={value} onChange={(event) => onChange(event.currentTarget.value as Value)}>
          {options.map(([option, label]) => (
            <option key={option} value={option}>
              {label}
            </option>
          ))}
        </select>
      )}
    </Field>
  );
}
