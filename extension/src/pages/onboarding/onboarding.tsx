import "./onboarding.css";
import "../library/settings/settings.css";
import { useEffect, useRef } from "preact/hooks";
import { Button } from "../../ui/button";
import { Icon, Mark } from "../../ui/icon";
import { Loading } from "../../ui/states";
import { count } from "../../ui/wording";
import { useHash } from "../hash";
import { phase } from "../import/run";
import { useHostStatus } from "../library/host-status";
import { usePageState } from "../page-state";
import { Connected } from "./connect-step";
import { GemsStep } from "./gems-step";
import { HostHelp } from "./host-help";
import { PrivacyStep } from "./privacy-step";
import { TryStep } from "./try-step";

const steps = [
  {
    id: "connect",
    name: "Connect",
    title: "Welcome to Backstory",
    text: "It keeps facts about you on this computer, and gives ChatGPT, Claude and Gemini only those that fit what you are asking. No account, no key.",
  },
  {
    id: "gems",
    name: "Your gems",
    title: "Tell it about you",
    text: "A gem is one fact, such as “I avoid dairy”. A handful is enough to start.",
  },
  {
    id: "privacy",
    name: "Privacy",
    title: "Know what is shared",
    text: "You can change all of this later, in Settings.",
  },
  {
    id: "try",
    name: "Try it",
    title: "See it work",
    text: "Type as you would in a chat. Nothing here is sent to a chat site.",
  },
] as const;

/** The step is in the address, so that a reload and the Back button keep the user's place. */
function useStep(): number {
  const hash = useHash();

  return Math.max(
    0,
    steps.findIndex(({ id }) => hash === `#${id}`),
  );
}

export function Onboarding() {
  const query = useHostStatus();
  const status = query.data;
  const asked = useStep();
  const index = query.failure ? 0 : asked;
  const step = steps[index] ?? steps[0];
  const [previous, next] = [steps[index - 1], steps[index + 1]];
  const importing = usePageState(phase).name;
  useEffect(() => {
    if (importing === "finished") query.reload();
  }, [importing]);
  const heading = useRef<HTMLHeadingElement>(null);
  useEffect(() => heading.current?.focus(), [step]);
  const gems = status?.stats.gems ?? 0;
  const skipping = step.id === "gems" && (gems === 0 || importing === "choosing");

  return (
    <div class="onboarding">
      <header>
        <p class="onboarding-brand">
          <Mark size={24} />
          Backstory
        </p>
        <ol aria-label="Steps">
          {steps.map(({ id, name }, place) => (
            <li key={id} aria-current={place === index ? "step" : undefined}>
              <span class={`step-number tone-${place <= index ? "accent" : "neutral"}`}>
                {place < index ? <Icon name="check" size={12} /> : place + 1}
              </span>
              <span class="step-name">{name}</span>
            </li>
          ))}
        </ol>
      </header>
      <main>
        <div>
          <h1 ref={heading} tabIndex={-1}>
            {step.title}
          </h1>
          <p class="soft">{step.text}</p>
        </div>
        {query.failure && <HostHelp failure={query.failure} checking={query.loading} onRetry={query.reload} />}
        {!query.failure && !status && <Loading label="Looking for the Backstory app" />}
        {status && (
          <>
            {step.id === "connect" && <Connected status={status} onChanged={query.reload} />}
            {step.id === "gems" && <GemsStep onSaved={query.reload} />}
            {step.id === "privacy" && <PrivacyStep />}
            {step.id === "try" && <TryStep status={status} />}
            <footer>
              {previous && (
                <Button variant="ghost" onClick={() => location.assign(`#${previous.id}`)}>
                  Back
                </Button>
              )}
              <span class="spacer soft">{step.id === "gems" && gems > 0 && `${count(gems, "gem")} so far`}</span>
              <Button
                variant={skipping ? "plain" : "primary"}
                onClick={() => location.assign(next ? `#${next.id}` : "library.html")}
              >
                {skipping ? "Skip for now" : next ? "Continue" : "Open my library"}
              </Button>
            </footer>
          </>
        )}
      </main>
    </div>
  );
}
