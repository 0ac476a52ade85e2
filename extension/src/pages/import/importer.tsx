import "./import.css";
import type { ComponentChildren } from "preact";
import { Button, IconButton } from "../../ui/button";
import { Progress } from "../../ui/progress";
import { usePageState } from "../page-state";
import { FactPicker } from "./fact-picker";
import { phase, saveFacts } from "./run";
import { Summary } from "./summary";

/** Shows the import that is under way, or else how the last one ended, above the ways to start one. */
export function Importer({ children }: { children: ComponentChildren }) {
  const now = usePageState(phase);
  if (now.name === "working") {
    return (
      <section class="import-card import-progress" aria-label="Import">
        <p role="status">{now.doing}</p>
        <Button onClick={now.cancel}>Cancel</Button>
        <Progress label={now.doing} done={now.done} total={now.total} />
      </section>
    );
  }
  if (now.name === "choosing") {
    return <FactPicker facts={now.facts} onDone={(kept, dropped) => saveFacts(now.result, kept, dropped)} />;
  }
  return (
    <>
      {now.name === "finished" && (
        <Summary result={now.result}>
          <IconButton icon="close" label="Close the result" onClick={() => phase.set({ name: "idle" })} />
        </Summary>
      )}
      {children}
    </>
  );
}
