import { useState } from "preact/hooks";
import type { Call } from "../../../protocol/call";
import { Failure } from "../../../protocol/failure";
import type { Draft } from "../../../protocol/frames";
import type { Gem, Intent } from "../../../protocol/generated";
import { useQuery } from "../../query";

/** A gem that the user took out of this message, and perhaps out of all of its kind. */
export interface Removal {
  gem: Gem;
  mutedFor?: Intent;
}

export interface Removals {
  removals: Removal[];
  setRemovals(change: (removals: Removal[]) => Removal[]): void;
}

export type Review = ReturnType<typeof useReview>;

/** The host's proposal for a draft, and the ways to change it. The prompt's text always comes from the host. */
export function useReview(call: Call, draft: Draft, { removals, setRemovals }: Removals, delayMs: number) {
  const blank = draft.text.trim() === "";
  const exclude = removals.map(({ gem }) => gem.id);
  const proposal = useQuery(
    async (signal) =>
      blank ? undefined : call("enrich-prompt", { prompt: draft.text, history: draft.history, exclude }, { signal }),
    [JSON.stringify([draft, exclude])],
    delayMs,
  );
  const status = useQuery((signal) => call("host.status", {}, { signal }), []);
  const [muteFailure, setMuteFailure] = useState<Failure>();

  const setMuted = async (gem: Gem, { kind }: Intent, muted: boolean) => {
    try {
      await call("contextEngine.muteGem", { id: gem.id, kind, muted });
      setMuteFailure(undefined);
      return true;
    } catch (error) {
      setMuteFailure(Failure.from(error));
      return false;
    }
  };

  return {
    blank,
    reply: proposal.data,
    /** The reply is not yet the one for the chips on show. */
    loading: proposal.loading,
    failure: proposal.failure ?? (blank ? status.failure : undefined),
    muteFailure,
    status: status.data,
    gems: proposal.data?.gems.filter(({ id }) => !exclude.includes(id)) ?? [],
    lastRemoval: removals.at(-1),
    retry() {
      proposal.reload();
      status.reload();
    },
    remove(gem: Gem) {
      setRemovals((earlier) => [...earlier, { gem }]);
    },
    async mute(gem: Gem, intent: Intent) {
      setRemovals((earlier) => [...earlier, { gem }]);
      if (!(await setMuted(gem, intent, true))) return;
      setRemovals((all) => all.map((removal) => (removal.gem === gem ? { gem, mutedFor: intent } : removal)));
    },
    async restore({ gem, mutedFor }: Removal) {
      if (mutedFor && !(await setMuted(gem, mutedFor, false))) return;
      setRemovals((all) => all.filter((removal) => removal.gem !== gem));
    },
  };
}
