import { useState } from "preact/hooks";
import { call } from "../../../protocol/call";
import type { ModelState, SettingsReply, StatusReply, UpdateSettingsParams } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import { Tag, type Tone } from "../../../ui/chip";
import { TextField } from "../../../ui/field";
import { usePerform } from "../../../ui/toast";
import { count, megabytes, sentence } from "../../../ui/wording";
import { Row, Section } from "./section";

const states: Record<ModelState, { label: string; tone: Tone }> = {
  ready: { label: "Ready", tone: "good" },
  downloading: { label: "Downloading", tone: "accent" },
  missing: { label: "Not downloaded", tone: "warn" },
  failed: { label: "Failed", tone: "danger" },
};

function describe({ model, stats }: StatusReply): string {
  if (model.state === "downloading" && model.totalBytes) {
    return `${megabytes(model.doneBytes ?? 0)} of ${megabytes(model.totalBytes)}. Search keeps working meanwhile.`;
  }
  if (model.reason) return sentence(model.reason);
  if (stats.pendingJobs > 0) return `Indexing, with ${count(stats.pendingJobs, "item")} left. Search keeps working.`;
  return "Gems and sources are matched by meaning as well as by keywords.";
}

interface ModelStatusRowProps {
  name: string;
  status: StatusReply;
  /** The model is read from the user's own folder, and never downloaded. */
  fromFolder: boolean;
  onChanged(): void;
}

export function ModelStatusRow({ name, status, fromFolder, onChanged }: ModelStatusRowProps) {
  const perform = usePerform();
  const { model } = status;
  const download = () =>
    perform(() =>
      call("model.fetch", {})
        .finally(onChanged)
        .then(() => undefined),
    );
  return (
    <Row name={name} detail={describe(status)}>
      <Tag tone={states[model.state].tone}>{states[model.state].label}</Tag>
      {(model.state === "missing" || model.state === "failed") && !fromFolder && (
        <Button variant="primary" icon="download" onClick={download}>
          {model.state === "missing" ? "Download" : "Try again"}
        </Button>
      )}
      {model.state === "downloading" && (
        <progress aria-label="Model download" max={model.totalBytes || 1} value={model.doneBytes ?? 0} />
      )}
    </Row>
  );
}

interface ModelSectionProps {
  status: StatusReply;
  reply: SettingsReply;
  onChanged(): void;
}

export function ModelSection({ status, reply: { settings, models }, onChanged }: ModelSectionProps) {
  const perform = usePerform();
  const { model } = status;
  const savedFolder = settings.modelFolder ?? "";
  const [folder, setFolder] = useState(savedFolder);

  const update = (patch: UpdateSettingsParams["settings"], text: string) =>
    perform(async () => {
      await call("settings.update", { settings: patch }).finally(onChanged);
      return { text };
    });
  const saveFolder = (event: Event) => {
    event.preventDefault();
    void update({ modelFolder: folder.trim() }, "Model folder saved");
  };

  return (
    <Section title="Search model" anchor="model">
      <ModelStatusRow name="Status" status={status} fromFolder={savedFolder !== ""} onChanged={onChanged} />
      <fieldset class="model-choices">
        <legend class="visually-hidden">Model</legend>
        {models.map((choice) => (
          <label key={choice.id}>
            <input
              type="radio"
              name="model"
              checked={choice.id === (settings.model || model.id)}
              onChange={() => update({ model: choice.id }, `Switched to ${choice.id}`)}
            />
            <span class="spacer">
              <strong>{choice.id}</strong>
              <span class="soft">{choice.description}</span>
            </span>
            <span class="soft">{choice.downloaded ? "On this computer" : `${megabytes(choice.bytes)} download`}</span>
          </label>
        ))}
      </fieldset>
      <form class="model-folder" onSubmit={saveFolder}>
        <TextField
          label="Model folder"
          hint="For a computer that cannot download: a folder that holds the model’s files."
          placeholder="Use the downloaded model"
          value={folder}
          onChange={setFolder}
        />
        <Button submit disabled={folder.trim() === savedFolder}>
          Save
        </Button>
      </form>
    </Section>
  );
}
