import type { Collection, Gem, SemanticType, State } from "../../../protocol/generated";
import { capitalise, fold } from "../../../ui/wording";

const semanticTypes: SemanticType[] = ["constraint", "preference", "activity", "characteristic", "goal"];

export const typeOptions = semanticTypes.map((type): [SemanticType, string] => [type, capitalise(type)]);

/** An empty field lets everything through. */
export interface Filter {
  text: string;
  collection: string;
  semanticType: SemanticType | "";
  state: State | "";
}

export const noFilter: Filter = { text: "", collection: "", semanticType: "", state: "" };

/** Each gem is folded once, not on every key press. */
const folded = new WeakMap<Gem, string>();

function searchable(gem: Gem): string {
  const text = folded.get(gem) ?? fold(`${gem.value} ${gem.collections.join(" ")}`);
  folded.set(gem, text);
  return text;
}

/** Keeps the gems that pass the filter and hold every word of its text, whatever the case and accents. */
export function filterGems(gems: Gem[], { text, collection, semanticType, state }: Filter): Gem[] {
  const words = fold(text).split(/\s+/).filter(Boolean);
  const wanted = collection.toLowerCase();
  return gems.filter(
    (gem) =>
      (!state || gem.state === state) &&
      (!semanticType || gem.semanticType === semanticType) &&
      (!wanted || gem.collections.some((name) => name.toLowerCase() === wanted)) &&
      words.every((word) => searchable(gem).includes(word)),
  );
}

/** Lists the collections in use, in order. Names that differ only by case are one collection, as in the host. */
export function listCollections(gems: Gem[]): Collection[] {
  const byKey = new Map<string, Collection>();
  for (const gem of gems) {
    for (const name of gem.collections) {
      const known = byKey.get(name.toLowerCase());
      if (known) known.gems++;
      else byKey.set(name.toLowerCase(), { name, gems: 1 });
    }
  }
  return [...byKey.values()].sort((a, b) => a.name.localeCompare(b.name));
}
