import { useState } from "preact/hooks";
import type { Call } from "../../../protocol/call";
import { Failure } from "../../../protocol/failure";
import type { Draft } from "../../../protocol/frames";
import type { Attachment, Context, Gem, Intent, UpdateBundleParams } from "../../../protocol/generated";
import { quote } from "../../../ui/wording";
import { pieceOf } from "../../piece";
import { useQuery } from "../../query";

/** What the user took out in one step. An attachment leaves the bundle; the rest stay out of this message. */
export interface Removal {
  label: string;
  gems: Gem[];
  contexts: (Context | Attachment)[];
  /** The kind of request that the one gem now stays out of. */
  mutedFor?: Intent;
}

export interface Choices {
  removals: Removal[];
  /** The ids of what to send although the conversation has had it. */
  resend: string[];
}

export interface ChoicesState {
  choices: Choices;
  setChoices(change: (choices: Choices) => Choices): void;
}

export type Review = ReturnType<typeof useReview>;

const isAttached = (context: Context | Attachment) => !("origin" in context) || context.origin === "bundle";

export function excluded(removals: Removal[]): string[] {
  return removals
    .flatMap(({ gems, contexts }) => [...gems, ...contexts.filter((c) => !isAttached(c))])
    .map(({ id }) => id);
}

/** The host's proposal for a draft, and the ways to change it. The prompt's text always comes from the host. */
export function useReview(call: Call, draft: Draft, { choices, setChoices }: ChoicesState, typing: boolean) {
  const { removals, resend } = choices;
  const exclude = excluded(removals);
  const [changing, setChanging] = useState(0);
  const [changes, setChanges] = useState(0);
  const [changeFailure, setChangeFailure] = useState<Failure>();
  const proposal = useQuery(
    // Opening the panel is the explicit request, which a language model may plan. A keystroke never is.
    (signal) =>
      call(
        "enrich-prompt",
        { prompt: draft.text, history: draft.history, exclude, resend, explicit: !typing },
        { signal },
      ),
    [JSON.stringify([draft, exclude, resend]), changes],
    typing ? 200 : 0,
  );
  const bundle = useQuery((signal) => call("bundle.get", {}, { signal }), [changes]);
  const status = useQuery((signal) => call("host.status", {}, { signal }), []);

  /** Resolves to whether the change was saved. */
  const save = async (change: () => Promise<unknown>) => {
    setChanging((count) => count + 1);
    const failure = await change().then(() => undefined, Failure.from);
    setChangeFailure(failure);
    setChanges((count) => count + 1);
    setChanging((count) => count - 1);
    return !failure;
  };
  const updateBundle = (change: UpdateBundleParams) => save(() => call("bundle.update", change));
  const setMuted = (gem: Gem, { kind }: Intent, muted: boolean) =>
    save(() => call("contextEngine.muteGem", { id: gem.id, kind, muted }));
  const setRemovals = (change: (removals: Removal[]) => Removal[]) =>
    setChoices((all) => ({ ...all, removals: change(all.removals) }));
  const takeOut = async (removal: Removal) => {
    const remove = removal.contexts.filter(isAttached).map(({ id }) => id);
    if (remove.length === 0 || (await updateBundle({ remove }))) setRemovals((all) => [...all, removal]);
  };

  const kept = <Item extends { id: string }>(items: Item[] = []) => items.filter(({ id }) => !exclude.includes(id));
  const reply = proposal.data;
  const [gems, contexts, attachments] = [kept(reply?.gems), kept(reply?.contexts), bundle.data?.attachments ?? []];
  return {
    blank: draft.text.trim() === "",
    reply,
    gems,
    contexts,
    attachments,
    /** The reply is not yet the one for the chips on show. */
    loading: proposal.loading || bundle.loading || changing > 0,
    failure: proposal.failure,
    changeFailure,
    status: status.data,
    lastRemoval: removals.at(-1),
    updateBundle,
    retry() {
      setChanges((count) => count + 1);
      status.reload();
    },
    sendAgain: (id: string) => setChoices((all) => ({ ...all, resend: [...all.resend, id] })),
    removeGem: (gem: Gem) => takeOut({ label: `Removed ${quote(gem.value)}`, gems: [gem], contexts: [] }),
    removeContext: (context: Context | Attachment) =>
      takeOut({ label: `Removed ${context.title ? quote(context.title) : "it"}`, gems: [], contexts: [context] }),
    clear: () =>
      takeOut({
        label: "Removed everything",
        gems,
        contexts: [...attachments, ...contexts.filter((c) => !isAttached(c))],
      }),
    async mute(gem: Gem, intent: Intent) {
      const label = `${quote(gem.value)} stays out of ${intent.kindLabel} from now on`;
      if (await setMuted(gem, intent, true)) await takeOut({ label, gems: [gem], contexts: [], mutedFor: intent });
    },
    async restore(removal: Removal) {
      const [gem] = removal.gems;
      const add = removal.contexts.filter((c) => isAttached(c) && !("gone" in c && c.gone)).map(pieceOf);
      if (gem && removal.mutedFor && !(await setMuted(gem, removal.mutedFor, false))) return;
      if (add.length > 0 && !(await updateBundle({ add }))) return;
      setRemovals((all) => all.filter((other) => other !== removal));
    },
  };
}
