import { GemsView } from "./gems/gems-view";
import { SettingsView } from "./settings/settings-view";
import type { View } from "./shell";
import { SourcesView } from "./sources/sources-view";

/** The library's views, in the order of its navigation. The first is the default. */
export const views: [View, ...View[]] = [
  { id: "gems", title: "Gems", icon: "gem", Component: GemsView },
  { id: "sources", title: "Sources", icon: "bookmark", Component: SourcesView },
  { id: "settings", title: "Settings", icon: "settings", Component: SettingsView },
];
