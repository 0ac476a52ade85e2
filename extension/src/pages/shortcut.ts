import { TOGGLE_PANEL } from "../protocol/tab";
import { useOnReturn, useQuery } from "./query";

/** The keys that open the panel, as the browser has them now. Empty if there are none. */
export function useShortcut(): string {
  const { data, reload } = useQuery(() => chrome.commands.getAll(), []);
  useOnReturn(reload);
  return data?.find(({ name }) => name === TOGGLE_PANEL)?.shortcut ?? "";
}
