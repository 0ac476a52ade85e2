/** Opens a view of the library, such as "sources", which closes the popup. */
export function openLibrary(view: string): void {
  void chrome.tabs.create({ url: `/library.html#${view}` });
}
