import { useEffect } from "preact/hooks";
import type { Failure } from "../../protocol/failure";
import type { StatusReply } from "../../protocol/generated";
import { Button, CopyButton } from "../../ui/button";
import { Tag } from "../../ui/chip";
import { Notice } from "../../ui/states";
import { describeFailure } from "../../ui/wording";
import { ModelStatusRow } from "../library/settings/model-section";
import { Row } from "../library/settings/section";
import { useSettings } from "../settings";

const RETRY_MS = 2000;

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

function Command({ when, children }: { when: string; children: string }) {
  return (
    <li>
      <p>{when}</p>
      <div class="command">
        <code>{children}</code>
        <CopyButton variant="ghost" text={children}>
          Copy
        </CopyButton>
      </div>
    </li>
  );
}

interface HostHelpProps {
  failure: Failure;
  checking: boolean;
  onRetry(): void;
}

/** What to run when the browser cannot reach the host. While the cure is to install, it looks again by itself. */
export function HostHelp({ failure, checking, onRetry }: HostHelpProps) {
  const missing = failure.code === "host_missing";
  const unregistered = missing || failure.code === "host_forbidden";
  useEffect(() => {
    if (!unregistered || checking) return;
    const timer = setTimeout(onRetry, RETRY_MS);
    return () => clearTimeout(timer);
  }, [unregistered, checking]);
  const installer = navigator.userAgent.includes("Windows")
    ? "powershell -ExecutionPolicy Bypass -File install.ps1"
    : "./install.sh";

  return (
    <>
      <Notice tone="warn" icon="plug">
        {missing ? `${failure.message} It is a small program that holds your library.` : describeFailure(failure)}
      </Notice>
      <ul class="settings-card host-help" aria-label="What to run">
        {missing && (
          <Command when="Not installed yet? Unpack Backstory’s release archive, open a terminal in its folder, and run:">
            {installer}
          </Command>
        )}
        {unregistered && (
          <Command when="Already installed? Register it for this browser and this extension:">
            {`backstory install --extension-id ${chrome.runtime.id}`}
          </Command>
        )}
        <Command when="Still stuck, or is this a Snap or Flatpak browser? This names the cause and the fix:">
          backstory doctor
        </Command>
      </ul>
      <footer>
        <span class="spacer soft">{unregistered && "This page goes on by itself once the app answers."}</span>
        <Button onClick={onRetry}>Check again</Button>
      </footer>
    </>
  );
}
