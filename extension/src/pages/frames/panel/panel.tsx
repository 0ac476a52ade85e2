import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Button, CopyButton, IconButton } from "../../../ui/button";
import { TextArea } from "../../../ui/field";
import { Mark } from "../../../ui/icon";
import { isTyping, moveBetweenRows, useKey } from "../../../ui/keyboard";
import { Notice } from "../../../ui/states";
import { count } from "../../../ui/wording";
import type { FrameProps } from "../mount";
import { Notices } from "./notices";
import { openLibrary } from "./open-library";
import { Proposal } from "./proposal";
import { type Removals, useReview } from "./review";

const TYPING_DELAY_MS = 200;

export function Panel({ state, send, call, ...removals }: FrameProps<"panel"> & Removals) {
  // With no composer to read, the user writes the prompt here and copies the result.
  const [written, setWritten] = useState(state.draft.text);
  const draft = state.hasComposer ? state.draft : { ...state.draft, text: written };
  const review = useReview(call, draft, removals, state.hasComposer ? 0 : TYPING_DELAY_MS);
  const [previewing, setPreviewing] = useState(false);
  const dialog = useRef<HTMLDivElement>(null);

  const { reply, gems, loading } = review;
  const copying = !state.hasComposer || state.refusal === "rejected" || state.refusal === "damaged";
  const changes = reply !== undefined && reply.prompt !== draft.text;
  const offering = reply !== undefined && (gems.length > 0 || (changes && !loading));
  const close = () => send({ type: "close" });
  const accept = () => reply && send({ type: "accept", draft: draft.text, prompt: reply.prompt });

  // The focus is lost with the chip or the button that held it.
  useLayoutEffect(() => {
    if (document.activeElement === document.body)
      (dialog.current?.querySelector("textarea") ?? dialog.current)?.focus();
  });
  useKey((event) => {
    if (event.key === "Escape") close();
    else if (event.key === "Enter" && event.target === dialog.current) {
      dialog.current?.querySelector<HTMLElement>("footer .primary")?.click();
    } else if (!isTyping(event)) moveBetweenRows(event, ".chip", ".icon-button");
  });

  let acceptLabel = `Add ${count(gems.length, "gem")}`;
  if (gems.length === 0) acceptLabel = "Take gems out";
  else if (state.undoable || !changes) acceptLabel = `Keep ${count(gems.length, "gem")}`;

  return (
    // The frame is larger than the panel, and its size fixed, so that measuring it tells the page nothing.
    <div
      class="stage"
      data-side={state.side}
      onPointerDown={(event) => event.target === event.currentTarget && close()}
    >
      <div ref={dialog} class="panel" role="dialog" aria-labelledby="title" aria-busy={loading} tabIndex={-1}>
        <header>
          <Mark size={18} />
          <h1 id="title">Gems for this prompt</h1>
          <span class="spacer" />
          <IconButton icon="open" label="Open your library" onClick={() => openLibrary("gems")} />
          <IconButton icon="close" label="Close" onClick={close} />
        </header>
        <div class="panel-body">
          {!state.hasComposer && (
            <>
              <Notice tone="warn">
                No message box was found on this page. Click in it and press the shortcut again, or write your prompt
                here and copy it.
              </Notice>
              <TextArea label="Your prompt" hideLabel placeholder="Your prompt" value={written} onChange={setWritten} />
            </>
          )}
          {previewing && offering ? (
            // biome-ignore lint/a11y/noNoninteractiveTabindex: a long prompt must scroll by keyboard
            <section class="panel-preview user-text" aria-label="Exact text" dir="auto" tabIndex={0}>
              {reply.prompt}
            </section>
          ) : (
            <Proposal review={review} />
          )}
        </div>
        <Notices state={state} review={review} />
        {(offering || state.undoable) && (
          <footer>
            {offering && (
              <Button variant="ghost" icon={previewing ? "gem" : "eye"} onClick={() => setPreviewing(!previewing)}>
                {previewing ? "Show gems" : "Preview"}
              </Button>
            )}
            <span class="spacer" />
            {state.undoable && (
              <Button icon="undo" onClick={() => send({ type: "undo" })}>
                Undo adding
              </Button>
            )}
            {offering &&
              (copying ? (
                <CopyButton variant="primary" disabled={loading} text={reply.prompt}>
                  Copy prompt
                </CopyButton>
              ) : (
                <Button variant="primary" keyHint="↵" disabled={loading} onClick={accept}>
                  {acceptLabel}
                </Button>
              ))}
          </footer>
        )}
      </div>
    </div>
  );
}
