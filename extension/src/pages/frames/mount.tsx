import "../../ui/base.css";
import "./frame.css";
import { type FunctionComponent, render } from "preact";
import { type Call, callWithPass } from "../../protocol/call";
import type { FrameEvent, FrameName, FrameState, Handshake } from "../../protocol/frames";

export interface FrameProps<Name extends FrameName> {
  state: FrameState<Name>;
  send(event: FrameEvent<Name>): void;
  call: Call;
}

/**
 * Renders `View` with each state that the content script pushes. Any page can embed a frame and start this
 * handshake itself, but the worker refuses every call that does not carry the content script's pass.
 */
export function mountFrame<Name extends FrameName>(View: FunctionComponent<FrameProps<Name>>): void {
  const connect = ({ data, ports: [port] }: MessageEvent<Handshake | null>) => {
    if (!port) return;
    const call = callWithPass(data?.pass);
    const send = (event: FrameEvent<Name>) => port.postMessage(event);
    port.onmessage = ({ data: state }: MessageEvent<FrameState<Name>>) => {
      document.body.style.colorScheme = state.theme;
      render(<View state={state} send={send} call={call} />, document.body);
    };
  };
  addEventListener("message", connect, { once: true });
}
