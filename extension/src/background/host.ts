import { HostConnection } from "./host-connection";

/** The worker's one connection to the host. */
export const host = new HostConnection((onFrame, onClose) => {
  const port = chrome.runtime.connectNative("backstory.host");
  port.onMessage.addListener(onFrame);
  port.onDisconnect.addListener(() => onClose(chrome.runtime.lastError?.message));
  return port;
}, chrome.runtime.id);
