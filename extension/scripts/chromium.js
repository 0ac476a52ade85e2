import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/**
 * Names the browser to launch: CHROMIUM, else one on PATH, else Playwright's own full build.
 * Branded Chrome and Playwright's headless shell cannot load an unpacked extension.
 * @returns {{ executablePath: string } | { channel: string }}
 */
export function findChromium() {
  const onPath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")]);
  const executablePath = process.env.CHROMIUM || onPath.find(existsSync);
  return executablePath ? { executablePath } : { channel: "chromium" };
}
