import { useState } from "preact/hooks";
import { Button } from "../../../ui/button";
import { TextField } from "../../../ui/field";
import { Switch } from "../../../ui/switch";
import { usePerform } from "../../../ui/toast";
import { useSettings } from "../../settings";
import { Row, Section } from "./section";

export function MessagesSection() {
  return (
    <Section title="Messages">
      <TokenLimitRow />
      <ProposalsRow />
    </Section>
  );
}

function TokenLimitRow() {
  const perform = usePerform();
  const { settings, update } = useSettings();
  const [typed, setTyped] = useState<string>();
  const saved = settings?.tokenLimit.toLocaleString("en") ?? "";
  const save = (event: Event) => {
    event.preventDefault();
    void perform(async () => {
      const digits = (typed ?? saved).replace(/[\s,]/g, "");
      if (!/^\d{1,9}$/.test(digits)) throw new Error("The token limit must be a whole number, such as 4,000.");
      await update({ tokenLimit: Number(digits) });
      setTyped(undefined);
      return { text: "Token limit saved" };
    });
  };
  return (
    <Row
      name="Token limit"
      detail="The most that gems and documents may add to one message. A token is about four letters."
    >
      <form class="token-limit" onSubmit={save}>
        <TextField label="Token limit" hideLabel value={typed ?? saved} onChange={setTyped} />
        <Button submit disabled={(typed ?? saved) === saved}>
          Save
        </Button>
      </form>
    </Row>
  );
}

export function ProposalsRow() {
  const perform = usePerform();
  const { settings, update } = useSettings();
  return (
    <Row
      name="Propose gems"
      detail="When you tell a chat something lasting about yourself, it waits in the inbox for you to keep or dismiss."
    >
      <Switch
        label="Propose gems"
        checked={settings?.proposeGems ?? false}
        disabled={!settings}
        onChange={(proposeGems) => perform(() => update({ proposeGems }).then(() => undefined))}
      />
    </Row>
  );
}
