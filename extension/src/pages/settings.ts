import { useEffect, useState } from "preact/hooks";
import { call } from "../protocol/call";
import type { Failure } from "../protocol/failure";
import type { Settings, UpdateSettingsParams } from "../protocol/generated";
import { useOnReturn, useQuery } from "./query";

/** The fields that change. A site's rule is replaced whole. */
export type SettingsPatch = UpdateSettingsParams["settings"];

export interface SettingsStore {
  /** Undefined until the host has answered. */
  settings: Settings | undefined;
  failure: Failure | undefined;
  reload(): void;
  /** Resolves to the new settings, or rejects with a Failure and changes nothing. */
  update(patch: SettingsPatch): Promise<Settings>;
}

/** Every user of the hook on a page sees what any of them saves. */
const listeners = new Set<(settings: Settings) => void>();

async function update(patch: SettingsPatch): Promise<Settings> {
  const { settings } = await call("settings.update", { settings: patch });
  for (const listener of listeners) listener(settings);
  return settings;
}

/** The host's settings, for the extension's own pages. */
export function useSettings(): SettingsStore {
  const [settings, setSettings] = useState<Settings>();
  const { failure, loading, reload } = useQuery(
    async (signal) => setSettings((await call("settings.get", {}, { signal })).settings),
    [],
  );
  useOnReturn(reload);
  useEffect(() => {
    const listener = (saved: Settings) => {
      setSettings(saved);
      // An answer that is on its way may predate the change.
      if (loading) reload();
    };
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, [loading]);
  return { settings, failure, reload, update };
}
