// What one sent message was given, by name.
import { useLayoutEffect, useRef } from "preact/hooks";
import { summariseReceipt } from "../../../protocol/summary";
import { IconButton } from "../../../ui/button";
import { Mark } from "../../../ui/icon";
import { useKey } from "../../../ui/keyboard";
import { FailureState, Loading, Notice } from "../../../ui/states";
import { count, shorten } from "../../../ui/wording";
import { describePiece, iconOf } from "../../piece";
import { useOnReturn, useQuery } from "../../query";
import { type FrameProps, mountFrame } from "../mount";
import { Row } from "../row";
import { Stage } from "../stage";

function ReceiptCard({ state: { side, receiptId }, send, call }: FrameProps<"receipt">) {
  const { data, failure, loading, reload } = useQuery((signal) => call("receipts.list", {}, { signal }), [receiptId]);
  const receipt = data?.receipts.find(({ id }) => id === receiptId);
  const dialog = useRef<HTMLDivElement>(null);
  const close = () => send({ type: "close" });
  useOnReturn(reload);
  useKey(({ key }) => key === "Escape" && close());
  useLayoutEffect(() => dialog.current?.focus(), [receiptId]);

  let absence = <Notice>This receipt was deleted.</Notice>;
  if (failure) absence = <FailureState failure={failure} onRetry={reload} />;
  else if (loading) absence = <Loading label="Reading the receipt" />;
  return (
    <Stage side={side} onClose={close}>
      <div ref={dialog} class="card" role="dialog" aria-labelledby="title" tabIndex={-1}>
        <header>
          <Mark size={18} />
          <h1 id="title">{receipt ? summariseReceipt(receipt) : "Sent with this message"}</h1>
          <span class="spacer" />
          <IconButton icon="close" label="Close" onClick={close} />
        </header>
        {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a long list must scroll by keyboard */}
        <section class="card-body" aria-label="Sent with this message" tabIndex={0}>
          {receipt ? (
            <ul>
              {receipt.contexts.map((context) => (
                <Row
                  key={context.id}
                  icon={iconOf(context)}
                  name={context.gone ? "A document that is no longer in your library" : context.title}
                  detail={`${describePiece(context)} · ${count(context.tokens, "token")}`}
                />
              ))}
              {receipt.gems.map(({ id, value, gone, edited }) => (
                <Row
                  key={id}
                  icon="gem"
                  wrap
                  name={gone ? "A deleted gem" : shorten(value)}
                  detail={edited && "Edited since"}
                />
              ))}
            </ul>
          ) : (
            absence
          )}
        </section>
      </div>
    </Stage>
  );
}

mountFrame<"receipt">(ReceiptCard);
