import type { Site } from "../protocol/sites/site";

/** Whether the page shows a chat that its site does not keep. */
export function isTemporaryChat({ temporary: { address, selector } = {} }: Site): boolean {
  return Boolean(address?.test(location.href) || (selector && document.querySelector(selector)));
}
