// The small control at the composer. It is a frame so that the page cannot read even the number on it.
import type { Message } from "../../../protocol/generated";
import { summariseAdditions } from "../../../protocol/summary";
import { Icon } from "../../../ui/icon";
import { useOnReturn, useQuery } from "../../query";
import { useShortcut } from "../../shortcut";
import { type FrameProps, mountFrame } from "../mount";
import "./control.css";

function summarise(reply: Message | undefined, blank: boolean): string {
  if (!reply) return "";
  const { gems, contexts, mode } = reply;
  const additions = summariseAdditions(reply);
  if (mode === "automatic") return additions ? `adds ${additions} when you send` : "automatic";
  if (contexts.length > 0) return `${additions} to add`;
  if (gems.length > 0) return `${additions} ${gems.length === 1 ? "fits" : "fit"}`;
  return blank ? "" : "no gems fit";
}

function Control({ state: { draft, panelOpen, undoable, revision }, send, call }: FrameProps<"control">) {
  const fitting = useQuery(
    (signal) => call("enrich-prompt", { prompt: draft.text, history: draft.history }, { signal }),
    // The panel can mute a gem, change the bundle, or reach a host that was away.
    [JSON.stringify(draft), panelOpen, revision],
  );
  useOnReturn(fitting.reload);
  const shortcut = useShortcut();

  const blank = draft.text.trim() === "";
  // The last message's count must not outlive it.
  const reply = blank && fitting.data?.gems.length ? undefined : fitting.data;
  const additions = reply ? reply.gems.length + reply.contexts.length : 0;
  const detail = undoable ? "added" : summarise(reply, blank);
  let summary = detail ? `Backstory: ${detail}` : "Backstory";
  if (!undoable && additions > 1 && reply?.contexts.length) summary += `, ${additions} items in all`;
  if (fitting.failure && !undoable) summary = "Backstory needs attention";
  const icon = reply?.mode === "automatic" ? "bolt" : "gem";

  return (
    <main class="control" data-lit={undoable || additions > 0}>
      <button
        type="button"
        aria-label={summary}
        aria-haspopup="dialog"
        aria-expanded={panelOpen}
        title={shortcut ? `${summary} (${shortcut})` : summary}
        onClick={() => send({ type: "toggle" })}
      >
        <Icon name={undoable ? "check" : icon} size={14} />
        {undoable ? "Added" : fitting.failure ? <span class="control-alert" /> : additions || null}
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
