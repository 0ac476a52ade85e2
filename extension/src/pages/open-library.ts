/** Opens a view of the library, such as "sources", in a new tab. */
export function openLibrary(view: string): void {
  void chrome.tabs.create({ url: `/library.html#${view}` });
}
