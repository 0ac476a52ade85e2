export function openLibrary(view: "gems" | "settings"): void {
  void chrome.tabs.create({ url: `/library.html#${view}` });
}
