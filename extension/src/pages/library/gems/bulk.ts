import { call } from "../../../protocol/call";
import { Failure } from "../../../protocol/failure";
import type { Gem, GemEdit } from "../../../protocol/generated";
import type { Outcome } from "../../../ui/toast";
import { count, quote } from "../../../ui/wording";

/** Keeps a request of the longest gems within the protocol's limit. */
const GEMS_PER_REQUEST = 1000;
/** The host says nothing while it works through a whole library. */
const patient = { timeoutMs: 300_000 };

const idsOf = (gems: Gem[]) => gems.map(({ id }) => id);

/** Puts gems back exactly as they were. */
export async function restoreGems(gems: Gem[]): Promise<void> {
  let left = 0;
  for (let start = 0; start < gems.length; start += GEMS_PER_REQUEST) {
    const batch = gems.slice(start, start + GEMS_PER_REQUEST);
    left += (await call("contextEngine.restoreGems", { gems: batch }, patient)).superseded;
  }
  if (left > 0) {
    const message = `${count(left, "gem")} could not be put back, having been reworded or added again since.`;
    throw new Failure({ code: "duplicate", message });
  }
}

export async function updateGems(gems: Gem[], edit: GemEdit, verb: string): Promise<Outcome> {
  const { changed } = await call("contextEngine.updateGems", { ids: idsOf(gems), edit }, patient);
  if (changed === 0) return { text: "Nothing needed changing" };
  return { text: `${verb} ${count(changed, "gem")}`, undo: () => restoreGems(gems) };
}

export async function deleteGems(gems: Gem[]): Promise<Outcome> {
  const { changed } = await call("contextEngine.deleteGems", { ids: idsOf(gems) }, patient);
  return { text: `Deleted ${count(changed, "gem")}`, undo: () => restoreGems(gems) };
}

export async function renameCollection(all: Gem[], from: string, to: string): Promise<Outcome> {
  const holds = (names: string[] | undefined, name: string) =>
    names?.some((other) => other.toLowerCase() === name.toLowerCase()) === true;
  const moved = all.filter((gem) => holds(gem.collections, from));
  const merging = !holds([from], to) && all.some((gem) => holds(gem.collections, to));
  const { settings } = await call("settings.get", {});
  const rules = Object.entries(settings.sites).filter(([, rule]) => holds(rule.blockedCollections, from));
  await call("collections.rename", { from, to }, patient);

  const setRules = (also: string[]) => {
    const sites = rules.map(([site, rule]) => [
      site,
      { ...rule, blockedCollections: [...(rule.blockedCollections ?? []), ...also] },
    ]);
    return call("settings.update", { settings: { sites: Object.fromEntries(sites) } });
  };
  return {
    text: merging ? `Merged ${quote(from)} into ${quote(to)}` : `Renamed ${quote(from)} to ${quote(to)}`,
    async undo() {
      // Both names are blocked while the gems move back.
      await setRules([to]);
      await restoreGems(moved);
      await setRules([]);
    },
  };
}
