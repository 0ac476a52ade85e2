// The panel, where the user sees what would be added to a prompt, and accepts it or not.
import { useState } from "preact/hooks";
import { type FrameProps, mountFrame } from "../mount";
import { Panel } from "./panel";
import type { Removal } from "./review";
import "./panel.css";

/** Remembers what the user took out of one message, however often the panel closes. */
function Message(props: FrameProps<"panel">) {
  const [removals, setRemovals] = useState<Removal[]>([]);
  return props.state.open ? <Panel {...props} removals={removals} setRemovals={setRemovals} /> : null;
}

mountFrame<"panel">((props) => <Message key={props.state.message} {...props} />);
