import "./confirm.css";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "./button";

interface ConfirmProps {
  title: string;
  /** The button that goes ahead. */
  action: string;
  disabled?: boolean;
  onConfirm(): void;
  /** Called on either answer. */
  onClose(): void;
  children: ComponentChildren;
}

/** A modal question. It is open for as long as it is rendered. */
export function Confirm({ title, action, disabled, onConfirm, onClose, children }: ConfirmProps) {
  const id = useId();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  // Closing the element first gives the focus back to where it was.
  const close = () => {
    dialog.current?.close();
    onClose();
  };
  const submit = (event: Event) => {
    event.preventDefault();
    if (disabled) return;
    close();
    onConfirm();
  };
  return (
    <dialog ref={dialog} class="confirm" aria-labelledby={id} onCancel={close} onKeyDown={(e) => e.stopPropagation()}>
      <form onSubmit={submit}>
        <h2 id={id}>{title}</h2>
        {children}
        <footer>
          <Button onClick={close}>Cancel</Button>
          <Button variant="primary" submit disabled={disabled}>
            {action}
          </Button>
        </footer>
      </form>
    </dialog>
  );
}
