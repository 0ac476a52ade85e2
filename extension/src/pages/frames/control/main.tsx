// The small control at the composer. It is a frame so that the page cannot read even the number on it.
import { Icon } from "../../../ui/icon";
import { count } from "../../../ui/wording";
import { useOnReturn, useQuery } from "../../query";
import { useShortcut } from "../../shortcut";
import { type FrameProps, mountFrame } from "../mount";
import "./control.css";

function Control({ state: { draft, panelOpen, undoable }, send, call }: FrameProps<"control">) {
  const blank = draft.text.trim() === "";
  const fitting = useQuery(
    async (signal) => {
      if (blank) return undefined;
      return (await call("enrich-prompt", { prompt: draft.text, history: draft.history }, { signal })).gems.length;
    },
    // The panel can mute a gem, or reach a host that was away.
    [JSON.stringify(draft), panelOpen],
  );
  useOnReturn(fitting.reload);
  const shortcut = useShortcut();

  const gems = blank ? undefined : fitting.data;
  let summary = "Backstory";
  if (undoable) summary = "Backstory: gems added";
  else if (fitting.failure) summary = "Backstory needs attention";
  else if (gems === 0) summary = "Backstory: no gems fit";
  else if (gems) summary = `Backstory: ${count(gems, "gem")} ${gems === 1 ? "fits" : "fit"}`;

  return (
    <main class="control" data-lit={undoable || Boolean(gems)}>
      <button
        type="button"
        aria-label={summary}
        aria-haspopup="dialog"
        aria-expanded={panelOpen}
        title={shortcut ? `${summary} (${shortcut})` : summary}
        onClick={() => send({ type: "toggle" })}
      >
        <Icon name={undoable ? "check" : "gem"} size={14} />
        {undoable ? "Added" : fitting.failure ? <span class="control-alert" /> : gems || null}
      </button>
      {undoable && (
        <button type="button" onClick={() => send({ type: "undo" })}>
          Undo
        </button>
      )}
    </main>
  );
}

mountFrame<"control">(Control);
