import { useEffect } from "preact/hooks";
import type { Failure } from "../../protocol/failure";
import { Button } from "../../ui/button";
import { Command, Notice } from "../../ui/states";
import { describeFailure } from "../../ui/wording";

const RETRY_MS = 2000;

function Step({ when, children }: { when: string; children: string }) {
  return (
    <li>
      <p>{when}</p>
      <Command>{children}</Command>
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
          <Step when="Not installed yet? Unpack Backstory’s release archive, open a terminal in its folder, and run:">
            {installer}
          </Step>
        )}
        {unregistered && (
          <Step when="Already installed? Register it for this browser and this extension:">
            {`backstory install --extension-id ${chrome.runtime.id}`}
          </Step>
        )}
        <Step when="Still stuck, or is this a Snap or Flatpak browser? This names the cause and the fix:">
          backstory doctor
        </Step>
      </ul>
      <footer>
        <span class="spacer soft">{unregistered && "This page goes on by itself once the app answers."}</span>
        <Button onClick={onRetry}>Check again</Button>
      </footer>
    </>
  );
}
