import { call } from "../protocol/call";
import type { Settings, SettingsReply, UpdateSettingsParams } from "../protocol/generated";
import { PageState, usePageState } from "./page-state";
import { useOnReturn, useQuery } from "./query";

/** The fields that change. A site's rule is replaced whole. */
export type SettingsPatch = UpdateSettingsParams["settings"];

export interface SettingsStore {
  /** Undefined until the host has answered. */
  settings: Settings | undefined;
  /** Resolves to the new settings, or rejects with a Failure and changes nothing. */
  update(patch: SettingsPatch): Promise<Settings>;
}

/** Every user of the hook on a page sees what any of them loads or saves. */
const known = new PageState<Settings | undefined>(undefined);
let updates = 0;

/** Reads the settings afresh, for the whole page. */
export async function loadSettings(signal: AbortSignal): Promise<SettingsReply> {
  const before = updates;
  const reply = await call("settings.get", {}, { signal });
  // An answer that was on its way may predate a change.
  if (updates === before) known.set(reply.settings);
  return reply;
}

async function update(patch: SettingsPatch): Promise<Settings> {
  const { settings } = await call("settings.update", { settings: patch });
  updates++;
  known.set(settings);
  return settings;
}

/** The host's settings, for the extension's own pages. */
export function useSettings(): SettingsStore {
  useOnReturn(useQuery(loadSettings, []).reload);
  return { settings: usePageState(known), update };
}
