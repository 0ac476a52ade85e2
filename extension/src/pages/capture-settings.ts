import { call } from "../protocol/call";
import { ALL_SITES } from "../protocol/capture";
import { Failure } from "../protocol/failure";
import type { CaptureSettings, Settings } from "../protocol/generated";
import { useOnReturn, useQuery } from "./query";
import { type SettingsPatch, useSettings } from "./settings";

/** The lengths of pause on offer, in minutes. */
export const pauses: [label: string, minutes: number][] = [
  ["15 minutes", 15],
  ["1 hour", 60],
  ["1 day", 24 * 60],
];

/** When the pause ends, in words, or undefined if there is none. */
export function pauseEnd({ pausedUntil }: CaptureSettings): string | undefined {
  const end = new Date(pausedUntil ?? 0);
  if (end.getTime() <= Date.now()) return undefined;
  const today = end.toDateString() === new Date().toDateString();
  return end.toLocaleString("en", { weekday: today ? undefined : "long", hour: "numeric", minute: "2-digit" });
}

const needsAllSites = ({ capture, activeDocument }: Settings) => capture.automatic || activeDocument;

/** The settings of capture, together with the permission that two of them need. Every change rejects with a Failure. */
export function useCaptureSettings() {
  const { settings, update } = useSettings();
  const permission = useQuery(() => chrome.permissions.contains(ALL_SITES), []);
  useOnReturn(permission.reload);

  /** Must be called within a click. The permission is held only while something needs it. */
  const turn = async (on: boolean, patch: SettingsPatch) => {
    try {
      if (on && !(await chrome.permissions.request(ALL_SITES))) {
        throw new Failure({
          code: "forbidden",
          message: "This stays off, since it needs to read the sites you visit.",
        });
      }
      if (!needsAllSites(await update(patch))) await chrome.permissions.remove(ALL_SITES);
      await call("capture.sync", {});
    } finally {
      permission.reload();
    }
  };

  if (!settings || permission.data === undefined) return undefined;
  return {
    capture: settings.capture,
    // The settings belong to the library, which another browser may share, and the permission to this browser.
    automatic: settings.capture.automatic && permission.data,
    activeDocument: settings.activeDocument && permission.data,
    setAutomatic: (automatic: boolean) => turn(automatic, { capture: { automatic } }),
    setActiveDocument: (activeDocument: boolean) => turn(activeDocument, { activeDocument }),
    setBlocked: (blockedSites: string[]) => update({ capture: { blockedSites } }),
    /** Zero minutes lifts a pause. */
    pause: (minutes: number) =>
      update({ capture: { pausedUntil: new Date(minutes && Date.now() + minutes * 60_000).toISOString() } }),
  };
}

export type CaptureStore = NonNullable<ReturnType<typeof useCaptureSettings>>;
