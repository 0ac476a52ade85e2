import { expect, look, test } from "../fixtures";

test.use({ withoutModel: true });

test("a site is forgotten and purged from Settings, and a retention period asks first", async ({ chromium, host }) => {
  await host.call("sources.index", { url: "https://blog.example.org/a", text: "The zyzzyva is a weevil." });
  await host.call("sources.index", { url: "https://example.net/b", text: "The quokka is a marsupial." });
  const page = await chromium.openPage("library.html#settings");
  const section = page.getByRole("region", { name: "Privacy" });
  const dialog = page.getByRole("dialog");

  await section.getByRole("button", { name: "Forget…" }).click();
  await expect(dialog.getByRole("button", { name: "Forget" })).toBeDisabled();
  await dialog.getByLabel("What to forget").selectOption("dates");
  await dialog.getByLabel("First day").fill("2020-03-02");
  await dialog.getByLabel("Last day").fill("2020-03-01");
  await expect(dialog).toContainText("The last day is before the first");
  await dialog.getByLabel("Last day").fill("2999-03-01");
  await expect(dialog).toContainText("2 sources will be deleted");
  await dialog.getByLabel("What to forget").selectOption("site");
  await dialog.getByLabel("Site", { exact: true }).fill("example.org");
  await expect(dialog).toContainText("1 source will be deleted");
  await look(page, "forget");
  await dialog.getByRole("button", { name: "Forget" }).click();
  await expect(section).toContainText("still in the encrypted files");
  expect((await host.call("sources.list", {})).sources.map(({ site }) => site)).toEqual(["example.net"]);

  await section.getByRole("button", { name: "Purge now" }).click();
  await expect(section).toContainText("Nothing that you deleted is left");
  await look(page, "privacy");

  await section.getByLabel("Keep receipts").selectOption("30");
  await dialog.getByRole("button", { name: "Cancel" }).click();
  await expect(section.getByLabel("Keep receipts")).toHaveValue("0");
  await section.getByLabel("Keep receipts").selectOption("30");
  await dialog.getByRole("button", { name: "Delete older ones" }).click();
  await expect.poll(async () => (await host.call("settings.get", {})).settings.retention.receiptDays).toBe(30);
});
