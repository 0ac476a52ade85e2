import { readdir, readFile, symlink } from "node:fs/promises";
import { basename, join } from "node:path";
import { expect, look, test } from "../fixtures";
import { cache } from "../fixtures/paths";

const modelFolder = join(cache, "models/Xenova--all-MiniLM-L6-v2");

test("settings show the host and the model", async ({ chromium, host }) => {
  const status = await host.call("host.status", {});
  const page = await chromium.openPage("library.html");
  await page.getByRole("link", { name: "Settings" }).click();
  await expect(page.getByRole("region", { name: "Backstory app" })).toContainText(status.home);
  await expect(page.getByRole("region", { name: "Search model" })).toContainText("Ready");
  await expect(page.getByRole("radio", { name: status.model.id })).toBeChecked();
  await look(page, "settings");
  await page.setViewportSize({ width: 380, height: 760 });
  await look(page, "settings-narrow");
  expect(await page.getByRole("main").evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
});

test.describe("without the model", () => {
  test.use({ withoutModel: true });

  test.beforeEach(async ({ host }) => {
    const runtimes = (await readdir(cache)).filter((name) => name.startsWith("onnxruntime"));
    for (const name of runtimes) await symlink(join(cache, name), join(host.env.BACKSTORY_CACHE ?? "", name));
  });

  test("a download that fails says why, and one that works shows its progress", async ({ chromium, modelServer }) => {
    const page = await chromium.openPage("library.html");
    await page.getByRole("button", { name: "Open settings" }).click();
    const section = page.getByRole("region", { name: "Search model" });
    await expect(section).toContainText("Not downloaded");
    await expect(section.getByRole("button", { name: "Download" })).toBeInViewport();
    await look(page, "settings-no-model");
    await section.getByRole("button", { name: "Download" }).click();
    await expect(section).toContainText("Cannot download");
    await look(page, "settings-failed");

    let finish = () => {};
    modelServer.answer = async (request, response) => {
      const file = await readFile(join(modelFolder, basename(request.url ?? "")));
      if (!request.url?.endsWith(".onnx")) return response.end(file);
      response.write(file.subarray(0, 9e6));
      finish = () => response.end(file.subarray(9e6));
    };
    await section.getByRole("button", { name: "Try again" }).click();
    await expect(section).toContainText("10 MB of 24 MB");
    await look(page, "settings-downloading");
    finish();
    await expect(section).toContainText("Ready");
    await expect(section).toContainText("On this computer");
  });

  test("a model folder is checked before it is saved", async ({ chromium, host }) => {
    const page = await chromium.openPage("library.html#settings");
    await page.getByLabel("Model folder").fill("models");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("status", { name: "Last change" })).toContainText("must be a full path");

    await page.getByLabel("Model folder").fill(modelFolder);
    await page.keyboard.press("Enter");
    await expect(page.getByRole("region", { name: "Search model" })).toContainText("Ready");
    expect((await host.call("settings.get", {})).settings.modelFolder).toBe(modelFolder);
  });

  test("choosing another model starts its download", async ({ chromium, host, modelServer }) => {
    const other = (await host.call("settings.get", {})).models[1]?.id ?? "";
    const requested: string[] = [];
    modelServer.answer = (request) => requested.push(request.url ?? "");
    const page = await chromium.openPage("library.html#settings");
    await page.getByRole("radio", { name: other }).click();
    await expect(page.getByRole("progressbar")).toBeVisible();
    await expect(page.getByRole("radio", { name: other })).toBeChecked();
    await expect.poll(() => requested[0]).toContain(other);
  });
});
