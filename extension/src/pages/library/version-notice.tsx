import { call } from "../../protocol/call";
import { versionAdvice } from "../../protocol/versions";
import { Notice } from "../../ui/states";
import { useQuery } from "../query";

export function VersionNotice() {
  const { data } = useQuery((signal) => call("host.status", {}, { signal }), []);
  const advice = data && versionAdvice(chrome.runtime.getManifest().version, data.version);
  return advice ? <Notice tone="warn">{advice}</Notice> : null;
}
