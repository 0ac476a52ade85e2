import { useState } from "preact/hooks";
import { call } from "../../protocol/call";
import { Button } from "../../ui/button";
import { TextField } from "../../ui/field";
import { Tabs } from "../../ui/tabs";
import { usePerform } from "../../ui/toast";
import { count } from "../../ui/wording";
import { Importer } from "../import/importer";
import { FileDrop, PasteForm } from "../import/inputs";
import { PageState, usePageState } from "../page-state";

/** Each answer finishes a sentence, so that it stands alone as a gem. */
const questions = [
  { opening: "I live in", example: "Leeds" },
  { opening: "I work as", example: "a nurse on night shifts" },
  { opening: "I don’t eat", example: "dairy" },
  { opening: "In my free time I", example: "run and play chess" },
  { opening: "I want to", example: "learn Portuguese" },
  { opening: "I prefer answers that are", example: "short and direct" },
];

/** By opening. They outlast a look at another step. */
const unsaved = new PageState<Record<string, string>>({});

export function GemsStep({ onSaved }: { onSaved(): void }) {
  const [tab, setTab] = useState<"paste" | "questions" | "file">("paste");
  return (
    <div>
      <Tabs<typeof tab>
        label="Ways to add gems"
        tabs={[
          { id: "paste", title: "Paste memories" },
          { id: "questions", title: "Questions" },
          { id: "file", title: "Import a file" },
        ]}
        current={tab}
        onChange={setTab}
      >
        {tab === "questions" ? (
          <Questions onSaved={onSaved} />
        ) : (
          <Importer>{tab === "paste" ? <PasteForm /> : <FileDrop />}</Importer>
        )}
      </Tabs>
    </div>
  );
}

function Questions({ onSaved }: { onSaved(): void }) {
  const perform = usePerform();
  const answers = usePageState(unsaved);
  const setAnswer = (opening: string, answer: string) => unsaved.set({ ...unsaved.get(), [opening]: answer });
  const given = Object.entries(answers).filter(([, answer]) => answer.trim() !== "");
  const save = (event: Event) => {
    event.preventDefault();
    void perform(async () => {
      let added = 0;
      for (const [opening, answer] of given) {
        const value = /^\s*I[\s’']/i.test(answer) ? answer : `${opening} ${answer.trim()}`;
        if (!(await call("contextEngine.addGem", { gem: { value } })).duplicate) added++;
        setAnswer(opening, "");
      }
      return { text: added > 0 ? `Added ${count(added, "gem")}` : "You already have those" };
    }).then(onSaved);
  };
  return (
    <form class="questions" onSubmit={save}>
      {questions.map(({ opening, example }) => (
        <TextField
          key={opening}
          label={`${opening}…`}
          placeholder={example}
          value={answers[opening] ?? ""}
          onChange={(answer) => setAnswer(opening, answer)}
        />
      ))}
      <footer>
        <span class="spacer soft">Finish the ones that apply.</span>
        <Button variant="primary" submit disabled={given.length === 0}>
          Save answers
        </Button>
      </footer>
    </form>
  );
}
