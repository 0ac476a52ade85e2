import { useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { Preset } from "../../../protocol/generated";
import { IconButton } from "../../../ui/button";
import { Confirm } from "../../../ui/confirm";
import { usePerform } from "../../../ui/toast";
import { count, describeFailure, quote, shorten } from "../../../ui/wording";
import { useOnReturn, useQuery } from "../../query";
import { Row, Section } from "./section";

function describe({ attachments }: Preset): string {
  const present = attachments.filter(({ gone }) => !gone);
  const titles = shorten([...new Set(present.map(({ title }) => title))].join(", "), 160);
  const tokens = present.reduce((sum, attachment) => sum + attachment.tokens, 0);
  const gone = attachments.length - present.length;
  return [titles, tokens && `~${count(tokens, "token")}`, gone && `${gone} no longer in the library`]
    .filter(Boolean)
    .join(" · ");
}

export function PresetsSection() {
  const perform = usePerform();
  const { data, failure, reload } = useQuery((signal) => call("presets.list", {}, { signal }), []);
  useOnReturn(reload);
  const [deleting, setDeleting] = useState<string>();
  const remove = (name: string) =>
    perform(async () => {
      await call("presets.delete", { name }).finally(reload);
      return { text: `Deleted the preset ${quote(name)}` };
    });

  return (
    <>
      <Section title="Presets">
        {data?.presets.map((preset) => (
          <Row key={preset.name} name={preset.name} detail={describe(preset)}>
            <IconButton icon="trash" label={`Delete ${preset.name}`} onClick={() => setDeleting(preset.name)} />
          </Row>
        ))}
        <p class="soft">
          {failure
            ? describeFailure(failure)
            : "A preset is a named set of documents. Save one from the panel in a chat, and type @ and its name to use it."}
        </p>
      </Section>
      {deleting !== undefined && (
        <Confirm
          title={`Delete the preset ${quote(deleting)}?`}
          action="Delete"
          onConfirm={() => remove(deleting)}
          onClose={() => setDeleting(undefined)}
        >
          <p class="soft">Its documents stay in the library, and in the chats that already have them.</p>
        </Confirm>
      )}
    </>
  );
}
