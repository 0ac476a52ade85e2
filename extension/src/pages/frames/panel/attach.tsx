import type { Piece } from "../../../protocol/generated";
import { Button } from "../../../ui/button";
import type { Review } from "./review";

/** Puts a piece in the bundle, or takes it out again. */
export function Attach({ review, piece, children }: { review: Review; piece: Piece; children: string }) {
  const attached = review.attachments.find(
    ({ contextId, type, chunkId }) => contextId === piece.contextId && type === piece.type && chunkId === piece.chunkId,
  );
  const change = attached ? { remove: [attached.id] } : { add: [piece] };
  return (
    <Button variant="ghost" icon={attached ? "check" : "plus"} onClick={() => review.updateBundle(change)}>
      {attached ? "Attached" : children}
    </Button>
  );
}
