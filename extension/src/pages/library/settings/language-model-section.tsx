import "./language-model.css";
import { call } from "../../../protocol/call";
import type { LLMSettings, LLMStatus } from "../../../protocol/generated";
import { Select } from "../../../ui/field";
import { Notice } from "../../../ui/states";
import { Switch } from "../../../ui/switch";
import { usePerform } from "../../../ui/toast";
import { dayAndTime, describeFailure, sentence } from "../../../ui/wording";
import { useOnReturn, useQuery } from "../../query";
import { useSettings } from "../../settings";
import { ConnectionForm, ConnectionTest } from "./language-model-connection";
import { Row, Section } from "./section";

const uses = [
  {
    use: "answers",
    name: "Write answers",
    sends: "your question, and up to 4,000 tokens of matching passages with their titles and addresses,",
    when: "when you research in the spotlight.",
  },
  {
    use: "planner",
    name: "Plan what to look for",
    sends: "your prompt and the names of your collections",
    when: "when you ask to enrich a prompt, never as you type.",
  },
  {
    use: "summaries",
    name: "Summarise saved pages",
    sends: "the title and first 8 kB of each web page or PDF",
    when: "once it is saved, automatic capture included.",
  },
] as const;

const allOff = { answers: false, planner: false, summaries: false };

function destination({ address, local }: LLMStatus): string {
  const host = URL.canParse(address) ? new URL(address).host : address;
  return local ? `${host}, on this computer,` : host;
}

export function LanguageModelSection() {
  const perform = usePerform();
  const { settings, update } = useSettings();
  const llm = settings?.llm;
  const described = useQuery(
    async (signal) => ({ provider: llm?.provider, ...(await call("llm.status", {}, { signal })).status }),
    [llm?.provider, llm?.model, llm?.baseUrl],
  );
  useOnReturn(described.reload);

  if (!llm) return null;
  const status = described.data?.provider === llm.provider ? described.data : undefined;
  const change = (patch: Partial<LLMSettings>) => perform(async () => void (await update({ llm: patch })));

  return (
    <Section title="Language model" anchor="language-model">
      <Row name="Provider" detail="Optional: everything works without one. Gems are never sent.">
        <Select
          label="Provider"
          hideLabel
          value={llm.provider}
          options={[
            ["none", "None"],
            ["openai", "Ollama or OpenAI-compatible"],
            ["gemini", "Gemini"],
          ]}
          // Agreeing to send text to one provider is not agreeing to send it to another.
          onChange={(provider) => change({ provider, model: "", baseUrl: "", ...allOff })}
        />
      </Row>
      {described.failure && (
        <div>
          <Notice tone="danger" icon="alert">
            {describeFailure(described.failure)}
          </Notice>
        </div>
      )}
      {llm.provider === "gemini" && <GeminiTerms />}
      {llm.provider !== "none" && status && (
        <>
          <ConnectionForm key={llm.provider} llm={llm} status={status} update={update} onChanged={described.reload} />
          <ConnectionTest status={status} onTested={described.reload} />
          {uses.map(({ use, name, sends, when }) => (
            <Row key={use} name={name} detail={`Sends ${sends} to ${destination(status)} ${when}`}>
              <Switch label={name} checked={llm[use]} onChange={(on) => change({ [use]: on })} />
            </Row>
          ))}
          {status.lastFailure && (
            <div>
              <Notice tone="warn" icon="alert">
                The last summary failed, on {dayAndTime(status.lastFailure.at)}. {sentence(status.lastFailure.message)}{" "}
                The page kept Backstory’s own summary.
              </Notice>
            </div>
          )}
        </>
      )}
    </Section>
  );
}

function GeminiTerms() {
  return (
    <div class="llm-terms">
      <Notice tone="warn">
        On Gemini’s free tier, Google may use what you send, and the replies, to improve its products, and people may
        read them.{" "}
        <a href="https://ai.google.dev/gemini-api/terms" target="_blank" rel="noreferrer">
          Its terms
        </a>{" "}
        forbid sending personal or confidential data on that tier, require the paid tier in the EEA, the UK and
        Switzerland, and are for professional use by people of 18 or over. For private reading, use a local server or a
        paid project.
      </Notice>
    </div>
  );
}
