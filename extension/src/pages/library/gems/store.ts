import { useMemo, useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { Gem, GemEdit, GemFields, Offer } from "../../../protocol/generated";
import { type Outcome, usePerform } from "../../../ui/toast";
import { quote } from "../../../ui/wording";
import { useOnReturn, useQuery } from "../../query";
import { deleteGems, renameCollection, restoreGems, updateGems } from "./bulk";

export type GemStore = ReturnType<typeof useGemStore>;

/** Every gem and open offer, and the changes to them. A change patches the list, which is too long to fetch each time. */
export function useGemStore() {
  const perform = usePerform();
  const [gems, setGems] = useState<Gem[]>();
  const [whole, setWhole] = useState(false);
  const listing = useQuery(async (signal) => {
    const onFirstPage = (start: { gems: Gem[] }) => setGems((shown) => shown ?? start.gems);
    setGems((await call("contextEngine.getAllGems", {}, { signal, onFirstPage })).gems);
    setWhole(true);
  }, []);
  const offers = useQuery((signal) => call("contextEngine.getOffers", {}, { signal }), []);
  const reload = () => {
    listing.reload();
    offers.reload();
  };
  useOnReturn(reload);
  const kinds = useMemo(() => [...new Set(gems?.flatMap((gem) => gem.mutedFor ?? []))].sort(), [gems]);
  const kindLabels = useQuery(
    async (signal) =>
      kinds.length > 0 ? (await call("contextEngine.getKindLabels", { kinds }, { signal })).labels : {},
    [kinds.join()],
  );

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
  // A change to many gems may have been made in part even if it failed, so the list is fetched again.
  const relist = async () => {
    const listed = await call("contextEngine.getAllGems", {}).catch(() => undefined);
    if (listed) patch(() => listed.gems);
  };
  const changeMany = (change: () => Promise<Outcome>) =>
    perform(async () => {
      const { text, undo } = await change().finally(relist);
      return { text, lasting: undo !== undefined, undo: undo && (() => undo().finally(relist)) };
    });

  return {
    gems,
    /** False while a long library has only its newest gems on show. */
    whole,
    /** The words for a kind of request. One that the host no longer knows goes by its id. */
    kindLabel: (kind: string) => kindLabels.data?.[kind] ?? kind,
    updateMany: (chosen: Gem[], edit: GemEdit, verb: string) => changeMany(() => updateGems(chosen, edit, verb)),
    deleteMany: (chosen: Gem[]) => changeMany(() => deleteGems(chosen)),
    renameCollection: (from: string, to: string) => changeMany(() => renameCollection(gems ?? [], from, to)),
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
        return { text: `Deleted ${quote(gem.value)}`, undo: () => restoreGems([gem]).finally(relist) };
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
