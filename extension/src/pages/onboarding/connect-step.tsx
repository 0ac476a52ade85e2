import type { StatusReply } from "../../protocol/generated";
import { Tag } from "../../ui/chip";
import { Notice } from "../../ui/states";
import { ModelStatusRow } from "../library/settings/model-section";
import { Row } from "../library/settings/section";
import { useSettings } from "../settings";

export function Connected({ status, onChanged }: { status: StatusReply; onChanged(): void }) {
  const { settings } = useSettings();
  return (
    <>
      <div class="settings-card">
        <Row name="Backstory app" detail={`Your library is in ${status.home}`}>
          <Tag tone="good" icon="check">
            Connected
          </Tag>
        </Row>
        <ModelStatusRow
          name="Search model"
          status={status}
          fromFolder={Boolean(settings?.modelFolder)}
          onChanged={onChanged}
        />
      </div>
      {status.model.state !== "ready" && (
        <Notice>
          You can go on without the model. Until it has come from huggingface.co, gems are matched by keywords only.
        </Notice>
      )}
    </>
  );
}
