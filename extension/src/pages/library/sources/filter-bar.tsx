import type { Ref } from "preact";
import type { SourceFilters, SourceKind } from "../../../protocol/generated";
import { Key } from "../../../ui/button";
import { Select, TextField } from "../../../ui/field";
import { capitalise } from "../../../ui/wording";
import { kindNames } from "../../source-wording";

/** An empty field lets everything through. */
export interface Filter {
  text: string;
  kind: SourceKind | "";
  site: string;
  category: string;
  days: string;
}

export const noFilter: Filter = { text: "", kind: "", site: "", category: "", days: "" };

export function hostFilters({ kind, site, category, days }: Filter): SourceFilters {
  return {
    kinds: kind ? [kind] : undefined,
    sites: site ? [site] : undefined,
    categories: category ? [category] : undefined,
    dateRange: days ? { from: new Date(Date.now() - Number(days) * 86_400_000).toISOString() } : undefined,
  };
}

interface FilterBarProps {
  filter: Filter;
  sites: string[];
  categories: string[];
  searchRef: Ref<HTMLInputElement>;
  onChange(filter: Filter): void;
}

export function FilterBar({ filter, sites, categories, searchRef, onChange }: FilterBarProps) {
  // What is chosen stays in its menu after its last source has gone.
  const menu = (names: string[], chosen: string, label = (name: string) => name) =>
    [...new Set([...names, chosen])].filter(Boolean).map((name): [string, string] => [name, label(name)]);
  return (
    <search class="source-filters">
      <TextField
        label="Search sources"
        hideLabel
        icon="search"
        placeholder="Search by words or by meaning"
        inputRef={searchRef}
        value={filter.text}
        onChange={(text) => onChange({ ...filter, text })}
      >
        <Key>/</Key>
      </TextField>
      <Select<Filter["kind"]>
        label="Filter by kind"
        hideLabel
        options={[["", "All kinds"], ...(Object.entries(kindNames) as [SourceKind, string][])]}
        value={filter.kind}
        onChange={(kind) => onChange({ ...filter, kind })}
      />
      <Select
        label="Filter by site"
        hideLabel
        options={[["", "All sites"], ...menu(sites, filter.site)]}
        value={filter.site}
        onChange={(site) => onChange({ ...filter, site })}
      />
      <Select
        label="Filter by category"
        hideLabel
        options={[["", "All categories"], ...menu(categories, filter.category, capitalise)]}
        value={filter.category}
        onChange={(category) => onChange({ ...filter, category })}
      />
      <Select
        label="Filter by date"
        hideLabel
        options={[
          ["", "Any time"],
          ["1", "Past day"],
          ["7", "Past week"],
          ["31", "Past month"],
          ["366", "Past year"],
        ]}
        value={filter.days}
        onChange={(days) => onChange({ ...filter, days })}
      />
    </search>
  );
}
