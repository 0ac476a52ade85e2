import { useEffect, useRef, useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import { Failure } from "../../../protocol/failure";
import type { LLMSettings, LLMStatus } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { TextField } from "../../../ui/field";
import { Notice } from "../../../ui/states";
import { usePerform } from "../../../ui/toast";
import { describeFailure, sentence } from "../../../ui/wording";
import type { SettingsStore } from "../../settings";
import { Row } from "./section";

/** Longer than the three minutes that the host gives a silent model. */
const TEST_MS = 200_000;

interface ConnectionFormProps {
  llm: LLMSettings;
  status: LLMStatus;
  update: SettingsStore["update"];
  onChanged(): void;
}

/** The model's name, address and key. The key goes to the host, which never gives it back. */
export function ConnectionForm({ llm, status, update, onChanged }: ConnectionFormProps) {
  const perform = usePerform();
  const [edits, setEdits] = useState<{ model?: string; baseUrl?: string; key?: string }>({});
  const { model = llm.model, baseUrl = llm.baseUrl, key = "" } = edits;
  const edit = (field: keyof typeof edits) => (value: string) => setEdits((last) => ({ ...last, [field]: value }));
  const gemini = llm.provider === "gemini";

  const save = (event: Event) => {
    event.preventDefault();
    void perform(async () => {
      // A key is saved for the address in the settings, so that goes first.
      await update({ llm: { model, baseUrl } });
      if (key.trim()) await call("llm.setKey", { key });
      setEdits({});
      onChanged();
      return { text: "Language model saved" };
    });
  };
  const removeKey = () =>
    perform(async () => {
      await call("llm.setKey", { key: "" });
      onChanged();
      return { text: "Key removed" };
    });

  return (
    <form class="llm-form" onSubmit={save}>
      <TextField
        label="Model name"
        placeholder={status.model || "For example, llama3.2"}
        value={model}
        onChange={edit("model")}
      />
      <TextField label="Address" placeholder={status.address} value={baseUrl} onChange={edit("baseUrl")} />
      <TextField
        secret
        label="Key"
        hint="Kept by the Backstory app, never in the browser, and sent only to the address that it was saved for."
        placeholder={
          status.keyIsSet ? "Saved. Enter another to replace it" : gemini ? "Needed" : "If the server wants one"
        }
        value={key}
        onChange={edit("key")}
      />
      {!status.local && status.address.startsWith("http:") && (
        <Notice tone="warn">This address is not encrypted, so others on the network can read your key and text.</Notice>
      )}
      <div class="llm-buttons">
        {status.keyIsSet && (
          <Button variant="ghost" onClick={removeKey}>
            Remove key
          </Button>
        )}
        <Button submit variant="primary" disabled={model === llm.model && baseUrl === llm.baseUrl && !key.trim()}>
          Save model
        </Button>
      </div>
    </form>
  );
}

export function ConnectionTest({ status, onTested }: { status: LLMStatus; onTested(): void }) {
  const [result, setResult] = useState<"testing" | { text: string; failed?: boolean }>();
  const running = useRef<AbortController | undefined>(undefined);
  // A result is about one model, address and key.
  useEffect(() => {
    setResult(undefined);
    return () => running.current?.abort();
  }, [status.model, status.address, status.keyIsSet]);

  const test = async () => {
    running.current = new AbortController();
    const { signal } = running.current;
    setResult("testing");
    const outcome = await call("llm.test", {}, { signal, timeoutMs: TEST_MS }).then(
      ({ model, milliseconds, failure }) =>
        failure
          ? { text: sentence(failure.message), failed: true }
          : { text: `${model} answered in ${milliseconds.toLocaleString("en")} ms.` },
      (error) => ({ text: describeFailure(Failure.from(error)), failed: true }),
    );
    if (signal.aborted) return;
    setResult(outcome);
    onTested();
  };

  const missing = status.model ? "Save a key first." : "Save the model’s name first.";
  const detail = "Sends one small request with the saved settings, and nothing of yours.";
  return (
    <div class="llm-test">
      <Row name="Connection" detail={status.missing ? missing : detail}>
        <Button disabled={result === "testing" || Boolean(status.missing)} onClick={test}>
          {result === "testing" ? "Testing…" : "Test"}
        </Button>
      </Row>
      {typeof result === "object" && (
        <Notice tone={result.failed ? "danger" : "good"} icon={result.failed ? "alert" : "check"}>
          {result.text}
        </Notice>
      )}
    </div>
  );
}
