import { useState } from "preact/hooks";
import { call } from "../../protocol/call";
import type { StatusReply } from "../../protocol/generated";
import { sites } from "../../protocol/sites";
import { Button } from "../../ui/button";
import { TextField } from "../../ui/field";
import { EmptyState, FailureState, Loading } from "../../ui/states";
import { usePerform } from "../../ui/toast";
import { GemChip } from "../gem-chip";
import { ModelNotice } from "../model-notice";
import { useQuery } from "../query";
import { useShortcut } from "../shortcut";

const TYPING_MS = 200;
const SUGGESTED = 3;

/** Everyday requests. The ones that draw most on the user's gems are suggested. */
const candidates = [
  "What should I cook tonight?",
  "Plan a weekend trip for me",
  "Make me a workout plan",
  "Which laptop should I buy?",
  "Help me plan my next career move",
  "Recommend a book",
  "What could I do this Saturday?",
  "Help me start a coding project",
];

async function suggest(signal: AbortSignal): Promise<string[]> {
  const tried = await Promise.all(
    candidates.map(async (prompt) => ({
      prompt,
      gems: (await call("enrich-prompt", { prompt }, { signal })).gems.length,
    })),
  );
  const fitting = tried.filter(({ gems }) => gems > 0).sort((a, b) => b.gems - a.gems);
  return fitting.slice(0, SUGGESTED).map(({ prompt }) => prompt);
}

export function TryStep({ status }: { status: StatusReply }) {
  const perform = usePerform();
  const shortcut = useShortcut();
  // Matches improve when the model arrives, and again once new gems are embedded.
  const readiness = `${status.model.state} ${status.stats.pendingJobs > 0}`;
  const suggestions = useQuery(suggest, [readiness]);
  const [typed, setTyped] = useState<string>();
  const prompt = typed ?? suggestions.data?.[0] ?? "";

  if (status.stats.gems === 0) {
    return (
      <EmptyState icon="gem" title="No gems to try yet" text="Add a few, and this shows which of them fit a prompt.">
        <Button onClick={() => location.assign("#gems")}>Add gems</Button>
      </EmptyState>
    );
  }
  const open = (to: string) => perform(() => call("chat.open", { to, prompt }).then(() => undefined));
  return (
    <>
      <ModelNotice model={status.model} onOpenSettings={() => location.assign("library.html#settings/model")} />
      <div class="try-prompt">
        <TextField
          label="Your prompt"
          placeholder="Ask something that your gems bear on"
          value={prompt}
          onChange={setTyped}
        />
        {suggestions.data
          ?.filter((other) => other !== prompt)
          .map((other) => (
            <Button key={other} variant="ghost" onClick={() => setTyped(other)}>
              {other}
            </Button>
          ))}
      </div>
      {prompt.trim() !== "" && <Preview prompt={prompt} readiness={readiness} />}
      <section class="try-chat">
        <h2>Now try it in a chat</h2>
        <p class="soft">
          Your prompt opens there, unsent. Click the gem by the message box{shortcut && `, or press ${shortcut},`} to
          review what is added.
        </p>
        {sites.slice(0, 3).map(({ host, name }) => (
          <Button key={host} icon="open" onClick={() => open(host)}>
            {name}
          </Button>
        ))}
      </section>
    </>
  );
}

function Preview({ prompt, readiness }: { prompt: string; readiness: string }) {
  const [removed, setRemoved] = useState({ prompt, ids: [] as string[] });
  const exclude = removed.prompt === prompt ? removed.ids : [];
  const { data, failure, reload } = useQuery(
    (signal) => call("enrich-prompt", { prompt, exclude }, { signal }),
    [prompt, exclude.join(), readiness],
    TYPING_MS,
  );
  if (failure) return <FailureState failure={failure} onRetry={reload} />;
  if (!data) return <Loading label="Finding gems" />;
  const gems = data.gems.filter(({ id }) => !exclude.includes(id));
  return (
    <div class="try-preview">
      <section>
        <h2>Gems that fit</h2>
        {gems.length === 0 && <p class="soft">None. When nothing fits, Backstory adds nothing.</p>}
        <ul aria-label="Gems that fit">
          {gems.map((gem) => (
            <GemChip key={gem.id} gem={gem} onRemove={() => setRemoved({ prompt, ids: [...exclude, gem.id] })} />
          ))}
        </ul>
      </section>
      <section aria-label="What the chat would get">
        <h2>What the chat would get</h2>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long text must scroll by keyboard */}
        <p class="try-message user-text" dir="auto" tabIndex={0}>
          {data.prompt}
        </p>
      </section>
    </div>
  );
}
