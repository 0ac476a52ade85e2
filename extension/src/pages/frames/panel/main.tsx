// The panel, where the user sees what would be added to a prompt, and accepts it or not.
import { useLayoutEffect, useState } from "preact/hooks";
import { type FrameProps, mountFrame } from "../mount";
import { Panel } from "./panel";
import { type Choices, excluded } from "./review";
import "./panel.css";

/** Remembers what the user chose for one message, however often the panel closes. */
function Message(props: FrameProps<"panel">) {
  const [choices, setChoices] = useState<Choices>({ removals: [], resend: [] });
  const { removals } = choices;
  // Automatic mode and the receipt need them too.
  useLayoutEffect(() => {
    const removed = removals.flatMap(({ gems, contexts }) => [
      ...gems.map(({ id }) => id),
      ...contexts.map((c) => c.contextId),
    ]);
    props.send({ type: "remove", exclude: excluded(removals), removed });
  }, [removals]);
  return props.state.open ? <Panel {...props} choices={choices} setChoices={setChoices} /> : null;
}

mountFrame<"panel">((props) => <Message key={props.state.message} {...props} />);
