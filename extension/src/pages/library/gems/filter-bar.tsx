import type { Ref } from "preact";
import { Key } from "../../../ui/button";
import { Select, TextField } from "../../../ui/field";
import { capitalise } from "../../../ui/wording";
import { type Filter, semanticTypes } from "./filter";

interface FilterBarProps {
  collections: string[];
  filter: Filter;
  searchRef: Ref<HTMLInputElement>;
  onChange(filter: Filter): void;
}

export function FilterBar({ collections, filter, searchRef, onChange }: FilterBarProps) {
  // The chosen collection stays in the menu after its last gem has gone.
  const names = filter.collection ? [...new Set([...collections, filter.collection])] : collections;
  return (
    <search class="filter-bar">
      <TextField
        label="Search gems"
        hideLabel
        icon="search"
        placeholder="Search"
        inputRef={searchRef}
        value={filter.text}
        onChange={(text) => onChange({ ...filter, text })}
      >
        <Key>/</Key>
      </TextField>
      <Select
        label="Filter by collection"
        hideLabel
        options={[["", "All collections"], ...names.map((name): [string, string] => [name, name])]}
        value={filter.collection}
        onChange={(collection) => onChange({ ...filter, collection })}
      />
      <Select<Filter["semanticType"]>
        label="Filter by type"
        hideLabel
        options={[["", "All types"], ...semanticTypes.map((type): [typeof type, string] => [type, capitalise(type)])]}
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
