import type { ModelStatus } from "../protocol/generated";
import { Button } from "../ui/button";
import { Notice } from "../ui/states";

const causes = {
  downloading: "The search model is still downloading",
  missing: "The search model is not downloaded",
  failed: "The search model could not be loaded",
};

/** Says why matches are poorer than usual. Shows nothing while the model is ready. */
export function ModelNotice({ model, onOpenSettings }: { model?: ModelStatus; onOpenSettings: () => void }) {
  if (!model || model.state === "ready") return null;
  const action = (
    <Button variant="ghost" onClick={onOpenSettings}>
      Open settings
    </Button>
  );
  return (
    <Notice tone="warn" action={action}>
      {causes[model.state]}, so everything is matched by keywords only.
    </Notice>
  );
}
