import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "../../../ui/button";
import { TextArea } from "../../../ui/field";
import { Mark } from "../../../ui/icon";
import { isTyping, moveBetweenRows, useKey } from "../../../ui/keyboard";
import { Notice } from "../../../ui/states";
import { openLibrary } from "../../open-library";
import type { FrameProps } from "../mount";
import { Stage } from "../stage";
import { Footer } from "./footer";
import { LibrarySearch } from "./library-search";
import { Notices } from "./notices";
import { PagePicker } from "./page-picker";
import { Presets } from "./presets";
import { Proposal } from "./proposal";
import { type ChoicesState, useReview } from "./review";
import { Suggestions } from "./suggestions";
import { titleOf, type View } from "./view";

function ExactText({ text }: { text: string }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a long text must scroll by keyboard
    <section class="panel-preview user-text" aria-label="Exact text" dir="auto" tabIndex={0}>
      {text}
    </section>
  );
}

export function Panel({ state, send, call, ...choices }: FrameProps<"panel"> & ChoicesState) {
  // With no composer to read, the user writes the prompt here and copies the result.
  const [written, setWritten] = useState<string>();
  const draft = { ...state.draft, text: written ?? state.draft.text };
  const review = useReview(call, draft, choices, written !== undefined);
  const [view, setView] = useState<View>({ name: "review" });
  const dialog = useRef<HTMLDivElement>(null);
  const close = () => send({ type: "close" });
  const back = () => setView({ name: "review" });
  const atHome = view.name === "review";

  // The focus is lost with the chip or the button that held it.
  const takeFocus = () => (dialog.current?.querySelector<HTMLElement>("textarea, input") ?? dialog.current)?.focus();
  useLayoutEffect(takeFocus, [view]);
  useLayoutEffect(() => {
    if (document.activeElement === document.body) takeFocus();
  });
  useKey((event) => {
    if (event.key === "Escape") (atHome ? close : back)();
    else if (event.key === "Enter" && event.target === dialog.current) {
      dialog.current?.querySelector<HTMLElement>("footer .primary")?.click();
    } else if (!isTyping(event)) moveBetweenRows(event, ".chip, .row", ".icon-button, .button");
  });

  return (
    <Stage side={state.side} onClose={close}>
      <div ref={dialog} class="card" role="dialog" aria-labelledby="title" aria-busy={review.loading} tabIndex={-1}>
        <header data-nested={!atHome}>
          {atHome ? <Mark size={18} /> : <IconButton icon="back" label="Back" onClick={back} />}
          <h1 id="title">{titleOf(view)}</h1>
          <span class="spacer" />
          <IconButton icon="open" label="Open your library" onClick={() => openLibrary("gems")} />
          <IconButton icon="close" label="Close" onClick={close} />
        </header>
        <div class="card-body" data-view={view.name}>
          {atHome && !state.hasComposer && (
            <>
              <Notice tone="warn">
                No message box was found on this page. Click in it and press the shortcut again, or write your prompt
                here and copy it.
              </Notice>
              <TextArea
                label="Your prompt"
                hideLabel
                placeholder="Your prompt"
                value={draft.text}
                onChange={setWritten}
              />
            </>
          )}
          {atHome && <Proposal review={review} show={setView} />}
          {atHome && review.reply && review.reply.mode !== "off" && (
            <Suggestions call={call} review={review} draft={draft.text} />
          )}
          {view.name === "exact" && <ExactText text={review.reply?.prompt ?? ""} />}
          {view.name === "context" && <ExactText text={view.context.content} />}
          {view.name === "library" && <LibrarySearch call={call} review={review} show={setView} />}
          {view.name === "pages" && <PagePicker call={call} review={review} contextId={view.contextId} onDone={back} />}
          {view.name === "presets" && <Presets call={call} review={review} onApplied={back} />}
        </div>
        <Notices state={state} review={review} atHome={atHome} />
        <Footer state={state} send={send} draft={draft.text} review={review} view={view} show={setView} />
      </div>
    </Stage>
  );
}
