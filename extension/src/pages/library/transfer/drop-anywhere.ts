import { phase, startImport } from "../../import/run";

/** Imports files that are dropped on a view with no drop zone of its own, where the browser would open them instead. */
export function importDropsAnywhere(): void {
  const follow = (event: DragEvent) => {
    const { dataTransfer } = event;
    if (!dataTransfer?.types.includes("Files") || document.querySelector(".drop-zone")) return;
    event.preventDefault();
    const { name } = phase.get();
    const free = name === "idle" || name === "finished";
    if (!free) dataTransfer.dropEffect = "none";
    if (!free || event.type !== "drop") return;
    location.assign("#import");
    void startImport([...dataTransfer.files]);
  };
  addEventListener("dragover", follow);
  addEventListener("drop", follow);
}
