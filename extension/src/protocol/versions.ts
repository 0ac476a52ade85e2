/** Says which of the two to update when their versions differ, and nothing when they match. */
export function versionAdvice(extension: string, host: string): string | undefined {
  const order = extension.localeCompare(host, "en", { numeric: true });
  if (order > 0) {
    return `The Backstory app (${host}) is older than this extension (${extension}). Install the newer app.`;
  }
  if (order < 0) {
    return `This extension (${extension}) is older than the Backstory app (${host}). Update or reload it on the browser's extensions page.`;
  }
  return undefined;
}
