// The filter on sources, which the library, the panel and the spotlight all offer in the same words.
import type { SourceFilters, SourceKind } from "../protocol/generated";
import { Select } from "../ui/field";
import { capitalise } from "../ui/wording";
import { kindNames } from "./source-wording";

const DAY_MS = 86_400_000;

/** An empty field lets everything through. Only the spotlight offers gems as a kind. */
export interface SourceFilter {
  kind: SourceKind | "gem" | "";
  site: string;
  category: string;
  days: string;
}

export const noFilter: SourceFilter = { kind: "", site: "", category: "", days: "" };

export const isFiltered = (filter: SourceFilter) => Object.values(filter).some(Boolean);

export function hostFilters({ kind, site, category, days }: SourceFilter): SourceFilters {
  return {
    kinds: kind && kind !== "gem" ? [kind] : undefined,
    sites: site ? [site] : undefined,
    categories: category ? [category] : undefined,
    dateRange: days ? { from: new Date(Date.now() - Number(days) * DAY_MS).toISOString() } : undefined,
  };
}

type Option = [value: string, label: string];

const kinds = Object.entries(kindNames).map(([kind, name]): Option => [kind, `${name}s`]);

const periods: Option[] = [
  ["1", "Past day"],
  ["7", "Past week"],
  ["30", "Past month"],
  ["365", "Past year"],
];

interface FilterMenusProps {
  filter: SourceFilter;
  /** What the library has to filter by, once that is known. */
  choices: { sites: string[]; categories: string[] } | undefined;
  withGems?: boolean;
  onChange(filter: SourceFilter): void;
}

/** Four menus, for the caller to lay out. */
export function FilterMenus({ filter, choices, withGems, onChange }: FilterMenusProps) {
  // What is chosen stays in its menu after its last source has gone.
  const named = (names: string[] = [], chosen: string, label = (name: string) => name) =>
    [...new Set([...names, chosen])].filter(Boolean).map((name): Option => [name, label(name)]);
  const menu = (field: keyof SourceFilter, label: string, any: string, options: Option[]) => (
    <div class={filter[field] ? "filter set" : "filter"}>
      <Select
        label={label}
        hideLabel
        value={filter[field]}
        options={[["", any], ...options]}
        onChange={(value) => onChange({ ...filter, [field]: value })}
      />
    </div>
  );
  return (
    <>
      {menu("kind", "Kind", "Any kind", withGems ? [...kinds, ["gem", "Gems"]] : kinds)}
      {menu("site", "Site", "Any site", named(choices?.sites, filter.site))}
      {menu("category", "Category", "Any category", named(choices?.categories, filter.category, capitalise))}
      {menu("days", "Date", "Any time", periods)}
    </>
  );
}
