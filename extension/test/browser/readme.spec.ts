import { expect, test } from "../fixtures";
import { photograph } from "../fixtures/look";
import { BREAKFAST, person, relevant } from "../fixtures/person";

test("the README's picture: the panel offers the gems that fit a breakfast", async ({ host, openChat }) => {
  await host.seed(person);
  const chat = await openChat("Claude");
  await chat.page.setViewportSize({ width: 780, height: 530 });
  await chat.type(BREAKFAST);
  const panel = await chat.openPanel();
  for (const value of [relevant.oatmeal, relevant.workout, relevant.dairy, relevant.gluten])
    await expect(panel.chip(value)).toBeVisible();
  await expect(await chat.control("gems fit")).toBeVisible();
  await photograph(chat.page, "panel");
});
