// The sources and presets for an @. With none to offer it draws nothing, though its frame is there all the same.
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Failure } from "../../../protocol/failure";
import { Key } from "../../../ui/button";
import { TextField } from "../../../ui/field";
import { Icon, type IconName } from "../../../ui/icon";
import { useKey } from "../../../ui/keyboard";
import { count, describeFailure } from "../../../ui/wording";
import { useQuery } from "../../query";
import { type FrameProps, mountFrame } from "../mount";
import { Stage } from "../stage";
import "./mentions.css";

interface Option {
  icon: IconName;
  name: string;
  detail: string;
  /** Resolves to the text that takes the mention's place. */
  choose(): Promise<string>;
}

function Mentions({ state: { side, query: typed, entered }, send, call }: FrameProps<"mentions">) {
  // What is typed in here stays out of the page until the user leaves.
  const [refined, setRefined] = useState<string>();
  const [position, setPosition] = useState(0);
  const [refusal, setRefusal] = useState<Failure>();
  /** Enter was pressed before the list had caught up. */
  const [choosing, setChoosing] = useState(false);
  const input = useRef<HTMLInputElement>(null);
  const query = refined ?? typed;
  const found = useQuery((signal) => call("mentions.suggest", { text: query }, { signal }), [query, entered]);

  const options: Option[] = [
    ...(found.data?.presets ?? []).map((preset): Option => {
      const choose = () => call("bundle.update", { preset }).then(() => "");
      return { icon: "bookmark", name: preset, detail: "Preset", choose };
    }),
    ...(found.data?.mentions ?? []).map(({ source, text }): Option => {
      const detail = [source.site, count(source.tokens, "token")].filter(Boolean).join(" · ");
      return { icon: "file", name: source.title, detail, choose: async () => `${text} ` };
    }),
  ];
  const close = () => send({ type: "close", text: refined === undefined ? undefined : `@${refined}` });
  const pick = (option: Option | undefined) =>
    option?.choose().then(
      (text) => send({ type: "pick", text }),
      (error) => setRefusal(Failure.from(error)),
    );

  useLayoutEffect(() => {
    setRefined(undefined);
    setRefusal(undefined);
    setPosition(0);
    if (!entered) return;
    input.current?.focus();
    input.current?.setSelectionRange(typed.length, typed.length);
  }, [entered, typed]);
  useLayoutEffect(() => {
    document.querySelector("[aria-selected=true]")?.scrollIntoView({ block: "nearest" });
    const attributes = { role: "combobox", "aria-expanded": "true", "aria-controls": "options" };
    for (const [name, value] of Object.entries(attributes)) input.current?.setAttribute(name, value);
    input.current?.setAttribute("aria-activedescendant", options.length > 0 ? `option-${position}` : "");
    if (!choosing || found.loading) return;
    setChoosing(false);
    void pick(options[position]);
  });
  useKey((event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setPosition((position + step + options.length) % options.length || 0);
    else if (event.key === "Enter" || event.key === "Tab") setChoosing(true);
    else if (event.key === "Escape" || (event.key === "Backspace" && query === "")) close();
    else return;
    event.preventDefault();
  });

  const failure = refusal ?? found.failure;
  const onChange = (text: string) => {
    setRefined(text);
    setPosition(0);
  };
  return (
    <Stage side={side} onClose={close}>
      {(entered || options.length > 0) && (
        <div class="card mentions">
          <div id="options" role="listbox" aria-label="Sources and presets" aria-busy={found.loading} tabIndex={0}>
            {options.map((option, index) => (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the field takes the keys for all of them
              <div
                key={index}
                id={`option-${index}`}
                class="row"
                role="option"
                tabIndex={-1}
                aria-selected={entered && index === position}
                onClick={() => pick(option)}
              >
                <Icon name={option.icon} />
                <div>
                  <p dir="auto">{option.name}</p>
                </div>
                <span class="soft">{option.detail}</span>
              </div>
            ))}
          </div>
          {(failure || (options.length === 0 && !found.loading)) && (
            <p class="soft" role="status">
              {failure ? describeFailure(failure) : "No source or preset has that name."}
            </p>
          )}
          <footer>
            {entered ? (
              <TextField
                label="Source or preset"
                hideLabel
                icon="search"
                inputRef={input}
                value={query}
                onChange={onChange}
              >
                <Key>↵</Key>
              </TextField>
            ) : (
              <span class="soft">
                Press <Key>↓</Key>
                <span class="visually-hidden">the down arrow</span> to choose from Backstory
              </span>
            )}
          </footer>
        </div>
      )}
    </Stage>
  );
}

mountFrame<"mentions">(Mentions);
