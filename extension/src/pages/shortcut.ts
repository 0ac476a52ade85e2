import { TOGGLE_PANEL } from "../protocol/tab";
import { useOnReturn, useQuery } from "./query";

/** A command's keys, by default the panel's, as the browser has them now. Empty if there are none. */
export function useShortcut(command: string = TOGGLE_PANEL): string {
  const { data, reload } = useQuery(() => chrome.commands.getAll(), []);
  useOnReturn(reload);
  return data?.find(({ name }) => name === command)?.shortcut ?? "";
}
