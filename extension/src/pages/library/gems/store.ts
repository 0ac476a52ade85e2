import { useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { Gem, GemFields, Offer } from "../../../protocol/generated";
import { usePerform } from "../../../ui/toast";
import { quote } from "../../../ui/wording";
import { useOnReturn, useQuery } from "../../query";

export type GemStore = ReturnType<typeof useGemStore>;

/** Saves a deleted gem again. Automatic labels are left for the host to choose, so that they stay automatic. */
async function revive(deleted: Gem): Promise<Gem> {
  let { gem } = await call("contextEngine.addGem", {
    gem: {
      value: deleted.value,
      state: deleted.state,
      collections: deleted.autoCollections ? undefined : deleted.collections,
      semanticType: deleted.autoType ? undefined : deleted.semanticType,
    },
  });
  for (const kind of deleted.mutedFor ?? []) {
    ({ gem } = await call("contextEngine.muteGem", { id: gem.id, kind, muted: true }));
  }
  return gem;
}

/** Every gem and open offer, and the changes to them. A change patches the list, which is too long to fetch each time. */
export function useGemStore() {
  const perform = usePerform();
  const [gems, setGems] = useState<Gem[]>();
  const listing = useQuery(
    async (signal) => setGems((await call("contextEngine.getAllGems", {}, { signal })).gems),
    [],
  );
  const offers = useQuery((signal) => call("contextEngine.getOffers", {}, { signal }), []);
  const reload = () => {
    listing.reload();
    offers.reload();
  };
  useOnReturn(reload);

  const patch = (change: (gems: Gem[]) => Gem[]) => {
    setGems((all = []) => change(all));
    // A listing that is on its way may predate the change.
    if (listing.loading) listing.reload();
    offers.reload();
  };
  const put = (gem: Gem) =>
    patch((all) =>
      all.some(({ id }) => id === gem.id) ? all.map((old) => (old.id === gem.id ? gem : old)) : [gem, ...all],
    );
  const save = async ({ id }: Gem, gem: GemFields) => put((await call("contextEngine.updateGem", { id, gem })).gem);
  const setMuted = async ({ id }: Gem, kind: string, muted: boolean) =>
    put((await call("contextEngine.muteGem", { id, kind, muted })).gem);

  return {
    gems,
    offers: offers.data?.offers ?? [],
    failure: listing.failure,
    reload,
    add: (value: string) =>
      perform(async () => {
        const { gem, duplicate } = await call("contextEngine.addGem", { gem: { value } });
        put(gem);
        return { text: `${duplicate ? "You already have" : "Added"} ${quote(gem.value)}` };
      }),
    update: (gem: Gem, fields: GemFields) => perform(() => save(gem, fields).then(() => undefined)),
    hide: (gem: Gem) =>
      perform(async () => {
        await save(gem, { state: "hidden" });
        return { text: `${quote(gem.value)} is hidden from chats`, undo: () => save(gem, { state: gem.state }) };
      }),
    delete: (gem: Gem) =>
      perform(async () => {
        await call("contextEngine.deleteGem", { id: gem.id });
        patch((all) => all.filter(({ id }) => id !== gem.id));
        return { text: `Deleted ${quote(gem.value)}`, undo: async () => put(await revive(gem)) };
      }),
    unmute: (gem: Gem, kind: string) =>
      perform(async () => {
        await setMuted(gem, kind, false);
        return { text: `${quote(gem.value)} can be suggested there again`, undo: () => setMuted(gem, kind, true) };
      }),
    answer: ({ gem, older }: Offer, replace: boolean) =>
      perform(async () => {
        await call("contextEngine.answerOffer", { id: gem.id, olderId: older.id, replace });
        put((await call("contextEngine.getGem", { id: older.id })).gem);
        if (!replace) return { text: "Kept both" };
        return { text: `Replaced ${quote(older.value)}`, undo: () => save(older, { state: older.state }) };
      }),
  };
}
