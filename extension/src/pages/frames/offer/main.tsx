// Offers to keep what the user said about themselves. Left alone, it goes, and the proposal waits in the inbox.
import { useEffect, useState } from "preact/hooks";
import { Failure } from "../../../protocol/failure";
import type { SavedGemReply } from "../../../protocol/generated";
import { Button, IconButton } from "../../../ui/button";
import { Mark } from "../../../ui/icon";
import { useKey } from "../../../ui/keyboard";
import { Notice } from "../../../ui/states";
import { describeFailure, quote, shorten } from "../../../ui/wording";
import { openLibrary } from "../../open-library";
import { type FrameProps, mountFrame } from "../mount";
import { Row } from "../row";
import { Stage } from "../stage";

const SHOW_MS = 30_000;

function Offer({ state: { side, proposals }, send, call }: FrameProps<"offer">) {
  const [answered, setAnswered] = useState(0);
  const [kept, setKept] = useState<SavedGemReply>();
  const [failure, setFailure] = useState<Failure>();
  const proposal = proposals[answered];
  const close = () => send({ type: "close" });
  useKey(({ key }) => key === "Escape" && close());
  useEffect(() => {
    const timer = setInterval(() => document.querySelector(".card:is(:hover, :focus-within)") || close(), SHOW_MS);
    return () => clearInterval(timer);
  }, []);

  const answer = async (id: string, accept: boolean) => {
    try {
      const { saved } = await call("inbox.answer", { id, accept });
      if (!saved && answered + 1 === proposals.length) close();
      setKept(saved);
      setFailure(undefined);
      setAnswered(answered + 1);
    } catch (error) {
      setFailure(Failure.from(error));
    }
  };

  const older = kept?.offers[0]?.older;
  return (
    <Stage side={side} onClose={close}>
      <section class="card" aria-labelledby="title" aria-live="polite">
        <header>
          <Mark size={18} />
          <h1 id="title">{proposal ? "Keep this as a gem?" : "Kept as a gem"}</h1>
          <span class="spacer" />
          <IconButton icon="close" label={proposal ? "Decide later" : "Close"} onClick={close} />
        </header>
        <div class="card-body">
          {failure && <Notice tone="danger">{describeFailure(failure)}</Notice>}
          <ul>
            {proposal ? (
              <Row icon="gem" wrap name={shorten(proposal.value, 140)}>
                <Button variant="ghost" onClick={() => answer(proposal.id, false)}>
                  No
                </Button>
                <Button variant="primary" onClick={() => answer(proposal.id, true)}>
                  Keep
                </Button>
              </Row>
            ) : (
              <Row icon="check" name={kept?.gem.value ?? ""} detail={older && `It may replace ${quote(older.value)}`}>
                <Button onClick={() => openLibrary("gems")}>{older ? "Review" : "Open gems"}</Button>
              </Row>
            )}
          </ul>
        </div>
      </section>
    </Stage>
  );
}

mountFrame<"offer">((props) => <Offer key={props.state.proposals[0]?.id} {...props} />);
