import { useEffect, useId, useMemo, useRef, useState } from "preact/hooks";
import type { Fact } from "../../protocol/generated";
import { Button } from "../../ui/button";
import { allOrSome, Checkbox } from "../../ui/checkbox";
import { Tag } from "../../ui/chip";
import { TextField } from "../../ui/field";
import { LongList } from "../../ui/long-list";
import { count, fold, sentence, shorten } from "../../ui/wording";

/** From this many facts, the list can be searched. */
const SEARCHABLE = 12;

interface FactPickerProps {
  facts: Fact[];
  onDone(kept: Fact[], dropped: Fact[]): void;
}

/** The facts that an import found. Those in doubt start unticked. */
export function FactPicker({ facts, onDone }: FactPickerProps) {
  const id = useId();
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), []);
  const [dropped, setDropped] = useState(() => new Set(facts.filter((fact) => fact.doubt)));
  const [search, setSearch] = useState("");
  const listed = useMemo(() => {
    const words = fold(search).split(/\s+/).filter(Boolean);
    return facts.filter(({ value }) => words.every((word) => fold(value).includes(word)));
  }, [facts, search]);
  const tick = (some: Fact[], ticked: boolean) => {
    const next = new Set(dropped);
    for (const fact of some) next[ticked ? "delete" : "add"](fact);
    setDropped(next);
  };
  const kept = facts.filter((fact) => !dropped.has(fact));

  return (
    <section class="import-card fact-picker" aria-labelledby={id}>
      <header>
        <h2 id={id} ref={heading} tabIndex={-1}>
          Found {count(facts.length, "new fact")}
        </h2>
        <p class="soft">None is saved yet. Untick any that is wrong, out of date or too private.</p>
      </header>
      <div class="fact-tools">
        <label for={`${id}-all`}>
          <Checkbox
            id={`${id}-all`}
            checked={allOrSome(listed.filter((fact) => !dropped.has(fact)).length, listed.length)}
            onChange={(ticked) => tick(listed, ticked)}
          />
          {listed.length === facts.length ? "All" : `All ${listed.length.toLocaleString("en")} that match`}
        </label>
        {facts.length >= SEARCHABLE && (
          <TextField
            label="Search facts"
            hideLabel
            icon="search"
            placeholder="Search"
            value={search}
            onChange={setSearch}
          />
        )}
      </div>
      <div class="fact-list">
        <LongList label="Facts found" items={listed} chosenBy={search}>
          {(fact, index) => (
            <li key={index}>
              <label for={`${id}-${index}`}>
                <Checkbox id={`${id}-${index}`} checked={!dropped.has(fact)} onChange={(on) => tick([fact], on)} />
                <span class="spacer user-text" dir="auto">
                  {shorten(fact.value)}
                  {fact.doubt && <small>{sentence(fact.doubt)}</small>}
                </span>
                {fact.state === "hidden" && <Tag icon="eyeOff">Stays hidden</Tag>}
                {fact.collections?.[0] && <Tag>{fact.collections[0]}</Tag>}
              </label>
            </li>
          )}
        </LongList>
      </div>
      <footer>
        <Button onClick={() => onDone([], facts)}>Keep none</Button>
        <Button variant="primary" disabled={kept.length === 0} onClick={() => onDone(kept, [...dropped])}>
          Keep {count(kept.length, "gem")}
        </Button>
      </footer>
    </section>
  );
}
