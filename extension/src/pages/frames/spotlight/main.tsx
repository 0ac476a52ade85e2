// The spotlight over a web page.
import { useLayoutEffect } from "preact/hooks";
import { Spotlight } from "../../spotlight/spotlight";
import { mountFrame } from "../mount";

mountFrame<"spotlight">(({ state: { open, typed }, send, call }) => {
  useLayoutEffect(() => send({ type: "ready" }), []);
  return <Spotlight call={call} open={open} typed={typed} onClose={() => send({ type: "close" })} />;
});
