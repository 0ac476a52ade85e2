import { Importer } from "../../import/importer";
import { FileDrop, PasteForm } from "../../import/inputs";
import { ViewHeader } from "../shell";
import { ExportSection } from "./export-section";

export function TransferView() {
  return (
    <>
      <ViewHeader title="Import and export">
        Facts become gems once you have looked them over. Conversations and documents become sources.
      </ViewHeader>
      <Importer>
        <FileDrop />
        <PasteForm />
      </Importer>
      <ExportSection />
    </>
  );
}
