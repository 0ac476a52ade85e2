import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Gem } from "../../../protocol/generated";
import { IconButton } from "../../../ui/button";
import { Checkbox } from "../../../ui/checkbox";
import { Tag } from "../../../ui/chip";
import { capitalise, shorten } from "../../../ui/wording";
import { GemEditor } from "./gem-editor";
import type { Selection } from "./selection";
import type { GemStore } from "./store";

export function GemRow({ gem, store, selection }: { gem: Gem; store: GemStore; selection: Selection }) {
  const id = useId();
  const [mode, setMode] = useState<"new" | "editing" | "edited">("new");
  const row = useRef<HTMLLIElement>(null);
  useLayoutEffect(() => {
    if (mode !== "new") row.current?.querySelector<HTMLElement>("textarea, button")?.focus();
  }, [mode]);

  if (mode === "editing") {
    return (
      <li ref={row}>
        <GemEditor gem={gem} onSave={(fields) => store.update(gem, fields)} onDone={() => setMode("edited")} />
      </li>
    );
  }

  const hidden = gem.state === "hidden";
  const favourite = gem.state === "favorited";
  const remove = () => {
    (row.current?.nextElementSibling ?? row.current?.previousElementSibling)?.querySelector("button")?.focus();
    void store.delete(gem);
  };
  return (
    <li ref={row} class="gem-row" data-state={gem.state}>
      <Checkbox
        label="Select"
        describedBy={id}
        checked={selection.has(gem)}
        onChange={(ticked, withShift) => selection.set(gem, ticked, withShift)}
      />
      <button id={id} type="button" class="gem-value" dir="auto" title="Edit" onClick={() => setMode("editing")}>
        <span class="user-text">{shorten(gem.value)}</span>
      </button>
      <div class="gem-tags">
        {hidden && <Tag icon="eyeOff">{gem.replacedBy ? "Replaced" : "Hidden"}</Tag>}
        {gem.mutedFor?.map((kind) => {
          const name = store.kindLabel(kind);
          const lift = { label: `Allow for ${name} again`, onClick: () => store.unmute(gem, kind) };
          return (
            <Tag key={kind} tone="danger" remove={lift}>
              Not for {name}
            </Tag>
          );
        })}
        {gem.collections.map((name) => (
          <Tag key={name}>{name}</Tag>
        ))}
        <Tag tone={gem.semanticType === "constraint" ? "warn" : "accent"}>{capitalise(gem.semanticType)}</Tag>
      </div>
      <div class="gem-actions">
        {!hidden && (
          <IconButton
            icon="star"
            label="Favourite"
            describedBy={id}
            pressed={favourite}
            onClick={() => store.update(gem, { state: favourite ? "default" : "favorited" })}
          />
        )}
        <IconButton
          icon={hidden ? "eye" : "eyeOff"}
          label={hidden ? "Show to chats" : "Hide from chats"}
          describedBy={id}
          onClick={() => (hidden ? store.update(gem, { state: "default" }) : store.hide(gem))}
        />
        <IconButton icon="trash" label="Delete" describedBy={id} onClick={remove} />
      </div>
    </li>
  );
}
