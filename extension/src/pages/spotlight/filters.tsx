import type { SourceFilters, SourceKind } from "../../protocol/generated";
import { Button } from "../../ui/button";
import { Select } from "../../ui/field";

const DAY_MS = 86_400_000;

const kindNames: Record<SourceKind | "gem", string> = {
  page: "Pages",
  pdf: "PDFs",
  file: "Files",
  conversation: "Conversations",
  selection: "Selections",
  bookmark: "Bookmarks",
  gem: "Gems",
};

const periods: [days: string, name: string][] = [
  ["1", "Past day"],
  ["7", "Past week"],
  ["30", "Past month"],
  ["365", "Past year"],
];

/** An empty field lets everything through. */
export interface Filter {
  kind: SourceKind | "gem" | "";
  site: string;
  category: string;
  days: string;
}

export const noFilter: Filter = { kind: "", site: "", category: "", days: "" };

export const isFiltered = (filter: Filter) => Object.values(filter).some(Boolean);

export function sourceFilters({ kind, site, category, days }: Filter): SourceFilters {
  return {
    kinds: kind && kind !== "gem" ? [kind] : undefined,
    sites: site ? [site] : undefined,
    categories: category ? [category] : undefined,
    dateRange: days ? { from: new Date(Date.now() - Number(days) * DAY_MS).toISOString() } : undefined,
  };
}

interface FilterBarProps {
  filter: Filter;
  /** What the library has to filter by. */
  choices: { sites: string[]; categories: string[] } | undefined;
  onChange(filter: Filter): void;
  onClear(): void;
}

export function FilterBar({ filter, choices, onChange, onClear }: FilterBarProps) {
  const named = (values: string[] = []) => values.map((value): [string, string] => [value, value]);
  const select = (field: keyof Filter, label: string, any: string, options: [string, string][]) => (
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
    <div class="spotlight-filters">
      {select("kind", "Kind", "Any kind", Object.entries(kindNames))}
      {select("site", "Site", "Any site", named(choices?.sites))}
      {select("category", "Category", "Any category", named(choices?.categories))}
      {select("days", "Date", "Any time", periods)}
      {isFiltered(filter) && (
        <Button variant="ghost" onClick={onClear}>
          Clear filters
        </Button>
      )}
    </div>
  );
}
