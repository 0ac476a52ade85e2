import "./capture-section.css";
import { useState } from "preact/hooks";
import { Button } from "../../../ui/button";
import { TextArea } from "../../../ui/field";
import { Switch } from "../../../ui/switch";
import { usePerform } from "../../../ui/toast";
import { count } from "../../../ui/wording";
import { type CaptureStore, pauseEnd, pauses, useCaptureSettings } from "../../capture-settings";
import { Row, Section } from "./section";

export function CaptureSection() {
  const store = useCaptureSettings();

  const perform = usePerform();

  if (!store) return null;
  const change = (done: Promise<unknown>) => perform(() => done.then(() => undefined));
  const pausedUntil = pauseEnd(store.capture);

  return (
    <Section title="Capture" anchor="capture">
      <AutomaticCaptureRow store={store} />
      {store.automatic && (
        <Row name="Pause" detail={pausedUntil ? `Paused until ${pausedUntil}.` : "It starts again by itself."}>
          {pausedUntil ? (
            <Button onClick={() => change(store.pause(0))}>Resume</Button>
          ) : (
            pauses.map(([label, minutes]) => (
              <Button key={label} onClick={() => change(store.pause(minutes))}>
                {label}
              </Button>
            ))
          )}
        </Row>
      )}
      <Row
        name="Offer the active document to chats"
        detail="The page or PDF you looked at last, read only when a chat asks, and not added to your library. The same pages are left alone."
      >
        <Switch
          label="Offer the active document to chats"
          checked={store.activeDocument}
          onChange={(on) => change(store.setActiveDocument(on))}
        />
      </Row>
      <BlockedSites store={store} />
    </Section>
  );
}

export function AutomaticCaptureRow({ store }: { store: CaptureStore }) {
  const perform = usePerform();
  return (
    <Row
      name="Save pages automatically"
      detail="After five seconds on a page. Never in incognito windows or temporary chats, on sign-in pages, or where there is a password or card field."
    >
      <Switch
        label="Save pages automatically"
        checked={store.automatic}
        onChange={(on) => perform(() => store.setAutomatic(on).then(() => undefined))}
      />
    </Row>
  );
}

function BlockedSites({ store }: { store: CaptureStore }) {
  const perform = usePerform();
  const [draft, setDraft] = useState<string>();
  const { blockedSites } = store.capture;
  if (draft === undefined) {
    return (
      <Row
        name="Sites to leave alone"
        detail={`${count(blockedSites.length, "site")}. Banks, mail and health portals are listed from the start. You can still save them by hand.`}
      >
        <Button onClick={() => setDraft(blockedSites.join("\n"))}>Edit list</Button>
      </Row>
    );
  }
  const save = (event: Event) => {
    event.preventDefault();
    void perform(async () => {
      await store.setBlocked(draft.split(/[\s,]+/));
      setDraft(undefined);
      return { text: "List saved", undo: () => store.setBlocked(blockedSites) };
    });
  };
  return (
    <form class="blocked-sites" onSubmit={save}>
      <TextArea
        label="Sites to leave alone"
        hint="One on each line. A site covers its subdomains, and * stands for any text."
        value={draft}
        onChange={setDraft}
      />
      <Button onClick={() => setDraft(undefined)}>Cancel</Button>
      <Button variant="primary" submit>
        Save list
      </Button>
    </form>
  );
}
