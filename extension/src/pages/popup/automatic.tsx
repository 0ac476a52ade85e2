import { useState } from "preact/hooks";
import type { TabStatus } from "../../protocol/capture";
import { Failure } from "../../protocol/failure";
import { Button } from "../../ui/button";
import { Tag } from "../../ui/chip";
import { Notice } from "../../ui/states";
import { describeFailure } from "../../ui/wording";
import { pauseEnd, pauses, useCaptureSettings } from "../capture-settings";
import { openLibrary } from "../open-library";
import { siteKey } from "../site-names";

interface AutomaticProps {
  url: string;
  skip: TabStatus["skip"];
  onChanged(): void;
}

/** Whether automatic capture takes this page, why not, and the ways to stop it. */
export function Automatic({ url, skip, onChanged }: AutomaticProps) {
  const store = useCaptureSettings();
  const [failure, setFailure] = useState<Failure>();
  if (!store) return null;
  const change = async (done: Promise<unknown>) => {
    setFailure(await done.then(() => undefined, Failure.from));
    onChanged();
  };
  const site = /^https?:/.test(url) ? siteKey(new URL(url).hostname) : undefined;
  const { blockedSites } = store.capture;
  const pausedUntil = store.automatic ? pauseEnd(store.capture) : undefined;
  const skipped = skip && skip.rule !== "off" && skip.rule !== "paused" ? skip : undefined;
  // The list also holds for the active document.
  const listApplies = site !== undefined && (store.automatic || store.activeDocument);

  return (
    <section class="automatic" aria-labelledby="automatic-title">
      <div class="automatic-line">
        <h2 id="automatic-title" class="spacer">
          Automatic capture
        </h2>
        {!store.automatic ? (
          // The browser's question about the permission would close the popup.
          <Button variant="ghost" onClick={() => openLibrary("settings/capture")}>
            Off · Set up
          </Button>
        ) : skipped ? (
          <Tag tone="warn">Skipped</Tag>
        ) : pausedUntil ? (
          <Tag icon="pause">Paused</Tag>
        ) : (
          <Tag tone="good">On</Tag>
        )}
      </div>
      {skipped && (store.automatic || store.activeDocument) && <p role="status">{skipped.reason}</p>}
      {listApplies && (
        <div class="automatic-line">
          <span class="soft spacer">{site}</span>
          {skip?.rule !== "blocked" ? (
            <Button icon="mute" onClick={() => change(store.setBlocked([...blockedSites, site]))}>
              Never this site
            </Button>
          ) : blockedSites.includes(site) ? (
            <Button onClick={() => change(store.setBlocked(blockedSites.filter((other) => other !== site)))}>
              Allow this site
            </Button>
          ) : (
            <Button onClick={() => openLibrary("settings/capture")}>Edit list</Button>
          )}
        </div>
      )}
      {pausedUntil && (
        <div class="automatic-line">
          <span class="soft spacer">Paused until {pausedUntil}</span>
          <Button onClick={() => change(store.pause(0))}>Resume</Button>
        </div>
      )}
      {store.automatic && !pausedUntil && (
        <fieldset class="automatic-line" aria-label="Pause for">
          <span class="soft spacer">Pause for</span>
          {pauses.map(([label, minutes]) => (
            <Button key={label} onClick={() => change(store.pause(minutes))}>
              {label}
            </Button>
          ))}
        </fieldset>
      )}
      {failure && (
        <Notice tone="danger" icon="alert">
          {describeFailure(failure)}
        </Notice>
      )}
    </section>
  );
}
