import { Icon } from "../../ui/icon";
import { useCaptureSettings } from "../capture-settings";
import { AutomaticCaptureRow } from "../library/settings/capture-section";
import { ProposalsRow } from "../library/settings/messages-section";
import { Section } from "../library/settings/section";

export function PrivacyStep() {
  const capture = useCaptureSettings();
  return (
    <>
      <div class="sharing">
        <section class="tone-good">
          <h2>
            <Icon name="lock" /> Your library stays here
          </h2>
          <p>Gems and saved pages are kept and searched on this computer. Chat sites cannot look through them.</p>
        </section>
        <section class="tone-warn">
          <h2>
            <Icon name="open" /> What you accept goes to the chat provider
          </h2>
          <p>
            It becomes part of your message. OpenAI, Anthropic, Google or whoever runs the site can read it from then
            on, and keep it under their own terms.
          </p>
        </section>
      </div>
      <Section title="Should Backstory also learn as you go?">
        {capture && <AutomaticCaptureRow store={capture} />}
        <ProposalsRow />
      </Section>
    </>
  );
}
