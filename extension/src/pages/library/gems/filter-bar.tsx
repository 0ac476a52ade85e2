import { Select } from "../../../ui/field";
import { ListSearch } from "../../../ui/list-search";
import { type Filter, typeOptions } from "./filter";

interface FilterBarProps {
  collections: string[];
  filter: Filter;

  onChange(filter: Filter): void;
}

export function FilterBar({ collections, filter, onChange }: FilterBarProps) {
  // The chosen collection stays in the menu after its last gem has gone.
  const names = filter.collection ? [...new Set([...collections, filter.collection])] : collections;
  return (
    <search class="filter-bar">
      <ListSearch
        label="Search gems"
        placeholder="Search"
        value={filter.text}
        onChange={(text) => onChange({ ...filter, text })}
        rows={[".gem-row", ".gem-value"]}
      />
      <Select
        label="Filter by collection"
        hideLabel
        options={[["", "Any collection"], ...names.map((name): [string, string] => [name, name])]}
        value={filter.collection}
        onChange={(collection) => onChange({ ...filter, collection })}
      />
      <Select<Filter["semanticType"]>
        label="Filter by type"
        hideLabel
        options={[["", "Any type"], ...typeOptions]}
        value={filter.semanticType}
        onChange={(semanticType) => onChange({ ...filter, semanticType })}
      />
      <Select<Filter["state"]>
        label="Filter by state"
        hideLabel
        options={[
          ["", "All gems"],
          ["favorited", "Favourites"],
          ["hidden", "Hidden"],
        ]}
        value={filter.state}
        onChange={(state) => onChange({ ...filter, state })}
      />
    </search>
  );
}
