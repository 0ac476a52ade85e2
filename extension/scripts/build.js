// Builds the loadable extension into dist, or into the folder named by BACKSTORY_DIST.
import { cp, mkdir, readdir, rm, writeFile } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import { build } from "esbuild";

const root = resolve(import.meta.dirname, "..");
const dist = resolve(process.env.BACKSTORY_DIST ?? join(root, "dist"));

async function loadManifest() {
  const entryPoints = [join(root, "src/manifest.ts")];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  return (await import(`data:text/javascript,${encodeURIComponent(outputFiles[0].text)}`)).manifest;
}

/** Every folder under src/pages with a main.tsx is a page: pages/frames/panel becomes frames/panel.html. */
async function findPages() {
  const files = await readdir(join(root, "src/pages"), { recursive: true });
  return files.filter((file) => basename(file) === "main.tsx").map((file) => dirname(file));
}

const pageHtml = (name) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Backstory</title>
<link rel="icon" href="/icons/32.png">
<link rel="stylesheet" href="${name}.css">
<script defer src="${name}.js"></script>
<body></body>
</html>
`;

const [manifest, pages] = await Promise.all([loadManifest(), findPages()]);

await mkdir(dist, { recursive: true });
const present = await readdir(dist);
if (present.length > 0 && !present.includes("manifest.json")) {
  throw new Error(`${dist} holds files that are not a built extension. Name an empty folder in BACKSTORY_DIST.`);
}
await Promise.all(present.map((name) => rm(join(dist, name), { recursive: true })));
await writeFile(join(dist, "manifest.json"), `${JSON.stringify(manifest, null, 2)}\n`);

await build({
  absWorkingDir: root,
  entryPoints: [
    { in: "src/background/main.ts", out: "background" },
    { in: "src/content/main.ts", out: "content" },
    { in: "src/content/reader/main.ts", out: "reader" },
    { in: "src/content/spotlight/main.ts", out: "overlay" },
    { in: "src/content/visit/main.ts", out: "visit" },
    ...pages.map((page) => ({ in: join("src/pages", page, "main.tsx"), out: page })),
  ],
  outdir: dist,
  bundle: true,
  minify: true,
  format: "iife",
  target: `chrome${manifest.minimum_chrome_version}`,
  logLevel: "warning",
});
await Promise.all(pages.map((page) => writeFile(join(dist, `${page}.html`), pageHtml(basename(page)))));
await cp(join(root, "icons"), join(dist, "icons"), { recursive: true });
