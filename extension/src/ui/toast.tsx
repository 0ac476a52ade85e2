import "./toast.css";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useEffect, useState } from "preact/hooks";
import { Failure } from "../protocol/failure";
import { Button, IconButton } from "./button";
import { Icon } from "./icon";
import { isTyping, useKey } from "./keyboard";
import { describeFailure } from "./wording";

const SHOW_MS = 10_000;

/** What to tell the user about a change. */
export interface Outcome {
  text: string;
  undo?: () => Promise<unknown>;
  /** Stays until it is dismissed or replaced, for an undo that would be costly to miss. */
  lasting?: boolean;
}

/** Runs a change and shows its outcome, if it has one, or its failure. Resolves to whether it worked. */
export type Perform = (change: () => Promise<Outcome | undefined>) => Promise<boolean>;

const PerformContext = createContext<Perform>(() => Promise.reject(new Error("usePerform needs Toasts above it")));

export const usePerform = () => useContext(PerformContext);

/** Shows the latest outcome at the foot of the window. Ctrl+Z or ⌘Z presses its Undo. */
export function Toasts({ children }: { children: ComponentChildren }) {
  const [toast, setToast] = useState<Outcome & { failed?: boolean }>();
  const perform: Perform = async (change) => {
    try {
      const outcome = await change();
      setToast((shown) => outcome ?? (shown?.failed ? undefined : shown));
      return true;
    } catch (error) {
      setToast({ text: describeFailure(Failure.from(error)), failed: true });
      return false;
    }
  };
  const undo = async () => {
    if (!toast?.undo) return;
    setToast(undefined);
    const undone = await perform(async () => {
      await toast.undo?.();
      return { text: "Undone" };
    });
    // A deleted gem exists only in its undo, so that stays on offer.
    if (!undone) setToast((failure) => failure && { ...failure, undo: toast.undo });
  };

  useKey((event) => {
    if (event.key === "z" && (event.ctrlKey || event.metaKey) && !isTyping(event)) void undo();
  });
  useEffect(() => {
    if (!toast || toast.failed || toast.lasting) return;
    const timer = setInterval(
      () => document.querySelector(".toast:is(:hover, :focus-within)") || setToast(undefined),
      SHOW_MS,
    );
    return () => clearInterval(timer);
  }, [toast]);

  return (
    <PerformContext.Provider value={perform}>
      {children}
      <div class="toasts" role="status" aria-label="Last change">
        {toast && (
          <div class={toast.failed ? "toast failed" : "toast"}>
            <Icon name={toast.failed ? "alert" : "check"} />
            <p>{toast.text}</p>
            {toast.undo && <Button onClick={undo}>Undo</Button>}
            <IconButton icon="close" label="Dismiss" onClick={() => setToast(undefined)} />
          </div>
        )}
      </div>
    </PerformContext.Provider>
  );
}
