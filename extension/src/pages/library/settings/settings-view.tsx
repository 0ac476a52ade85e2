import "./settings.css";
import { SAVE_PAGE } from "../../../protocol/capture";
import type { StatusReply } from "../../../protocol/generated";
import { TOGGLE_SPOTLIGHT } from "../../../protocol/spotlight";
import { Button } from "../../../ui/button";
import { Tag } from "../../../ui/chip";
import { FailureState, Loading } from "../../../ui/states";
import { count } from "../../../ui/wording";
import { useQuery } from "../../query";
import { loadSettings } from "../../settings";
import { useShortcut } from "../../shortcut";
import { useHostStatus } from "../host-status";
import { ViewHeader } from "../shell";
import { CaptureSection } from "./capture-section";
import { LanguageModelSection } from "./language-model-section";
import { MessagesSection } from "./messages-section";
import { ModelSection } from "./model-section";
import { PresetsSection } from "./presets-section";
import { PrivacySection } from "./privacy-section";
import { Row, Section } from "./section";
import { SiteRulesSection } from "./site-rules-section";

export function SettingsView() {
  const status = useHostStatus();
  // A finished download changes which models are on disk.
  const settings = useQuery(loadSettings, [status.data?.model.state]);
  const reload = () => {
    status.reload();
    settings.reload();
  };
  const failure = status.failure ?? settings.failure;

  return (
    <>
      <ViewHeader title="Settings">Backstory runs on this computer, with no account and no key.</ViewHeader>
      {failure ? (
        <FailureState failure={failure} onRetry={reload} />
      ) : status.data && settings.data ? (
        <>
          <SiteRulesSection />
          <MessagesSection />
          <PresetsSection />
          <CaptureSection />
          <PrivacySection protection={status.data.protection} onChanged={reload} />
          <ModelSection status={status.data} reply={settings.data} onChanged={reload} />
          <LanguageModelSection />
          <ShortcutsSection />
          <HostSection status={status.data} />
        </>
      ) : (
        <Loading label="Loading settings" />
      )}
    </>
  );
}

function ShortcutsSection() {
  const row = (keys: string, name: string, detail: string) => (
    <Row name={name} detail={detail}>
      <Tag>{keys || "Not set"}</Tag>
      <Button onClick={() => chrome.tabs.create({ url: "chrome://extensions/shortcuts" })}>Change</Button>
    </Row>
  );
  return (
    <Section title="Shortcuts">
      {row(useShortcut(), "Review what to add to a prompt", "Opens the panel at any site’s message box.")}
      {row(
        useShortcut(SAVE_PAGE),
        "Save the page or the selection",
        "Also in the toolbar button and the right-click menu.",
      )}
      {row(useShortcut(TOGGLE_SPOTLIGHT), "Search and research", "Opens the spotlight on any page.")}
    </Section>
  );
}

function HostSection({ status }: { status: StatusReply }) {
  return (
    <Section title="Backstory app">
      <Row name="Status" detail={`Version ${status.version} · ${count(status.stats.gems, "gem")}`}>
        <Tag tone="good" icon="check">
          Connected
        </Tag>
      </Row>
      <Row name="Setup guide" detail="The steps that you were shown on installing.">
        <Button onClick={() => location.assign("onboarding.html")}>Open guide</Button>
      </Row>
      <Row name="Library folder">
        <code>{status.home}</code>
      </Row>
      <Row name="Log">
        <code>{status.log}</code>
      </Row>
    </Section>
  );
}
