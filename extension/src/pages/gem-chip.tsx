import type { Message } from "../protocol/generated";
import { Chip, type ChipProps } from "../ui/chip";

/** A gem that fits a prompt, with its reason. */
export function GemChip({
  gem,
  ...actions
}: { gem: Message["gems"][number] } & Pick<ChipProps, "action" | "onRemove">) {
  const constraint = gem.semanticType === "constraint";
  return (
    <Chip
      icon={constraint ? "lock" : "gem"}
      tone={constraint ? "warn" : "accent"}
      text={gem.value}
      detail={gem.reason}
      tokens={gem.tokens}
      {...actions}
    />
  );
}
