import { expect, look } from "../fixtures";
import { Panel } from "../fixtures/chat";
import { noDesktop, test } from "../fixtures/desktop";
import { BREAKFAST, GEMS_HEADING, relevant } from "../fixtures/person";

test.skip(noDesktop !== undefined, noDesktop);

test("the real shortcut works on the focused editor of an unknown site, and nothing is there before it", async ({
  desktop,
  host,
  openChat,
}) => {
  await host.seed([relevant.oatmeal]);
  const chat = await openChat("old ChatGPT", { url: "https://assistant.example/", redesigned: true });
  await chat.editor.waitFor();
  expect(chat.page.frames()).toHaveLength(1);

  for (const route of ["first", "second"]) {
    await desktop.click(chat.editor);
    await chat.type(BREAKFAST);
    await desktop.press("alt+shift+g");
    const panel = new Panel(await chat.frame("panel"));
    await expect(panel.chip(relevant.oatmeal)).toBeVisible();
    await panel.settled();
    if (route === "first") await look(panel.frame, "panel-any-site");
    await panel.accept();
    const sent = await chat.send();
    expect(sent.split(GEMS_HEADING)).toEqual([`${BREAKFAST}\n\n`, expect.stringContaining(relevant.oatmeal)]);
    await chat.page.getByRole("button", { name: "New chat" }).click();
  }

  await host.call("settings.update", { settings: { sites: { "assistant.example": { mode: "off" } } } });
  await desktop.click(chat.page.getByRole("main"));
  await desktop.press("alt+shift+g");
  const { dialog } = new Panel(await chat.frame("panel"));
  await expect(dialog).toContainText("off on this site");
  await expect(dialog).toContainText("No message box was found");
});
