/** Opens the onboarding page after a first install, and never after an update. */
export function listenForInstall(): void {
  chrome.runtime.onInstalled.addListener(({ reason }) => {
    if (reason === "install") void chrome.tabs.create({ url: "onboarding.html" });
  });
}
