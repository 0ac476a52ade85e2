import { GemsView } from "./gems/gems-view";
import { HistoryView } from "./history/history-view";
import { InboxCount, InboxView } from "./inbox/inbox-view";
import { SettingsView } from "./settings/settings-view";
import type { View } from "./shell";
import { SourcesView } from "./sources/sources-view";
import { TransferView } from "./transfer/transfer-view";

/** The library's views, in the order of its navigation. The first is the default. */
export const views: [View, ...View[]] = [
  { id: "gems", title: "Gems", icon: "gem", Component: GemsView },
  { id: "sources", title: "Sources", icon: "bookmark", Component: SourcesView },
  { id: "inbox", title: "Inbox", icon: "inbox", Component: InboxView, Badge: InboxCount },
  { id: "history", title: "History", icon: "history", Component: HistoryView },
  { id: "import", title: "Import and export", icon: "swap", Component: TransferView },
  { id: "settings", title: "Settings", icon: "settings", Component: SettingsView },
];
