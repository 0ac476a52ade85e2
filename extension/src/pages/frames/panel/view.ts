import type { Context } from "../../../protocol/generated";

/** What the panel's body shows. */
export type View =
  | { name: "review" | "exact" | "library" | "presets" }
  | { name: "context"; context: Context }
  | { name: "pages"; contextId: string; title: string };

export function titleOf(view: View): string {
  if (view.name === "context") return view.context.title;
  if (view.name === "pages") return view.title;
  const titles = {
    review: "Context for this prompt",
    exact: "The exact text",
    library: "Add from your library",
    presets: "Presets",
  };
  return titles[view.name];
}
