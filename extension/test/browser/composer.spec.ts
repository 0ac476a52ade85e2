import { expect, look, test } from "../fixtures";
import { BREAKFAST, GEMS_HEADING, relevant } from "../fixtures/person";
import { layoutNames } from "../fixtures/sites/layouts";

const AWKWARD_GEM = "My breakfast is oatmeal with *no* <b>sugar</b> & 2  bananas 🍌";
const TWO_LINES = `${BREAKFAST}\n  with sugar a < b and *no*  fuss`;

test.beforeEach(({ host }) => host.seed([AWKWARD_GEM, relevant.dairy]));

for (const layout of layoutNames) {
  test(`${layout} keeps a two-line draft exact, and Undo restores it`, async ({ host, openChat }) => {
    const chat = await openChat(layout);
    await chat.type(TWO_LINES);
    await (await chat.openPanel()).accept();
    await (await chat.control("Undo")).click();
    await expect(await chat.control(/gems? fits?/)).toBeVisible();
    expect(await chat.send()).toBe(TWO_LINES);

    await chat.page.getByRole("button", { name: "New chat" }).click();
    await chat.type(TWO_LINES);
    await (await chat.openPanel()).accept();
    const sent = await chat.send();
    expect(sent).toBe((await host.call("enrich-prompt", { prompt: TWO_LINES })).prompt);
    expect(sent.split(GEMS_HEADING)).toEqual([`${TWO_LINES}\n\n`, expect.stringContaining(AWKWARD_GEM)]);
    expect(chat.received).toHaveLength(2);
  });
}

test("an editor that cuts the text short is noticed, and the draft is put back", async ({ openChat }) => {
  for (const layout of ["new ChatGPT", "signed-out ChatGPT", "Claude", "Gemini"] as const) {
    const chat = await openChat(layout, { maxLength: 70 });
    await chat.type(BREAKFAST);
    const panel = await chat.openPanel();
    await panel.button(/^Add/).click();
    await expect(panel.dialog.getByRole("alert")).toContainText("Your draft is as you left it");
    await expect(panel.button("Copy prompt")).toBeVisible();
    await chat.page.keyboard.press("Escape");
    await expect(panel.dialog).toHaveCount(0);
    expect(await chat.send()).toBe(BREAKFAST);
  }
});

test("after a failed insertion, Copy gives the whole prompt", async ({ host, openChat }) => {
  const chat = await openChat("Gemini", { maxLength: 70 });
  await chat.type(BREAKFAST);
  const panel = await chat.openPanel();
  await panel.button(/^Add/).click();
  await expect(panel.button("Copy prompt")).toBeVisible();
  await look(panel.frame, "panel-rejected");
  await panel.button("Copy prompt").click();
  await expect(panel.button("Copied")).toBeVisible();

  const other = await openChat("signed-out ChatGPT");
  await other.editor.press("ControlOrMeta+v");
  expect(await other.send()).toBe((await host.call("enrich-prompt", { prompt: BREAKFAST })).prompt);
});

for (const layout of ["new ChatGPT", "Claude"] as const) {
  test(`${layout} keeps the formatting of the user's own words`, async ({ openChat }) => {
    const chat = await openChat(layout);
    await chat.type(`${BREAKFAST}, `);
    await chat.page.keyboard.press("ControlOrMeta+b");
    await chat.page.keyboard.type("fast");
    await chat.page.keyboard.press("ControlOrMeta+b");
    await chat.page.keyboard.type(" please");
    await (await chat.openPanel()).accept();
    const [draft, gems] = (await chat.send()).split(GEMS_HEADING);
    expect(draft).toBe(`${BREAKFAST}, **fast** please\n\n`);
    expect(gems).toContain(AWKWARD_GEM);
  });
}

test("a draft that changes behind the open panel is not overwritten", async ({ openChat }) => {
  const chat = await openChat("Claude");
  await chat.type(BREAKFAST);
  const panel = await chat.openPanel();
  await chat.editor.locator("p").evaluate((line) => line.append(" for tomorrow"));
  await panel.button(/^Add/).click();
  await expect(panel.dialog).toContainText("Your draft changed");
  await panel.settled();
  await look(panel.frame, "panel-changed");
  await panel.accept();
  expect(await chat.send()).toContain(`${BREAKFAST} for tomorrow\n\n${GEMS_HEADING}`);
});

test("Enter straight after accepting sends once, and leaves the composer empty", async ({ openChat }) => {
  const chat = await openChat("signed-out ChatGPT");
  await chat.type(BREAKFAST);
  const panel = await chat.openPanel();
  await chat.editor.evaluate((editor) => {
    const press = () => {
      // Sent in two steps, since a real key press lets promises settle between its listeners.
      dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
      setTimeout(() => editor.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" })));
    };
    editor.addEventListener("input", () => setTimeout(press), { once: true });
  });
  await panel.accept();
  await expect.poll(() => chat.received).toEqual([expect.stringContaining(AWKWARD_GEM)]);
  await expect(chat.editor).toHaveValue("");
});

test("Undo goes once the user types on, and the gems can still be taken out", async ({ openChat }) => {
  const chat = await openChat("signed-out ChatGPT");
  await chat.type(BREAKFAST);
  await (await chat.openPanel()).accept();
  await expect(await chat.control("Undo")).toBeVisible();
  await chat.editor.press("ControlOrMeta+Home");
  await chat.page.keyboard.type("Hi! ");
  await expect(await chat.control("Undo")).toHaveCount(0);

  const panel = await chat.openPanel();
  while ((await panel.chips.count()) > 0) await panel.button("Remove").first().click();
  await panel.button("Take additions out").click();
  await expect(panel.dialog).toHaveCount(0);
  expect(await chat.send()).toBe(`Hi! ${BREAKFAST}`);
});

test("the Enter that confirms an IME candidate has it looked up, and opens and sends nothing", async ({
  chromium,
  openChat,
}) => {
  const chat = await openChat("signed-out ChatGPT");
  const control = await chat.control();
  await chat.editor.click();
  const ime = await chromium.context.newCDPSession(chat.page);
  await ime.send("Input.imeSetComposition", { text: BREAKFAST, selectionStart: 0, selectionEnd: 0 });

  await ime.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key: "Enter", windowsVirtualKeyCode: 229 });
  await ime.send("Input.insertText", { text: BREAKFAST });
  await expect(control).toHaveAccessibleName(/gems? fits?/);
  await expect(control).toHaveAttribute("aria-expanded", "false");
  expect(chat.received).toEqual([]);
});

test("the control leaves with its composer, and keeps out of the site's dialogs", async ({ openChat }) => {
  const chat = await openChat("Claude");
  const control = await (await chat.frame("control")).frameElement();
  await control.waitForElementState("visible");
  await chat.page.evaluate(() => document.body.appendChild(document.createElement("dialog")).showModal());
  await control.waitForElementState("hidden");
  await chat.page.keyboard.press("Escape");
  await control.waitForElementState("visible");
  await chat.page.locator("fieldset").evaluate((composer) => composer.remove());
  await control.waitForElementState("hidden");
});

test.describe("after a redesign that breaks every selector", () => {
  for (const layout of ["old ChatGPT", "Gemini"] as const) {
    test(`the shortcut works on the focused editor of ${layout}, across a route change`, async ({ openChat }) => {
      const chat = await openChat(layout, { redesigned: true });
      for (const _route of ["first", "second"]) {
        await chat.type(BREAKFAST);
        await (await chat.openPanel("shortcut")).accept();
        const sent = await chat.send();
        expect(sent.split(GEMS_HEADING)).toEqual([`${BREAKFAST}\n\n`, expect.stringContaining(AWKWARD_GEM)]);
        // A chat that is left in the instant of sending cannot be told from the next.
        await expect.poll(() => chat.receipts()).toHaveLength(1);
        await chat.page.getByRole("button", { name: "New chat" }).click();
      }
    });
  }

  test("with no editor focused, the panel says so and offers Copy", async ({ host, openChat }) => {
    const chat = await openChat("signed-out ChatGPT", { redesigned: true });
    await chat.page.getByRole("main").click();
    const panel = await chat.openPanel("shortcut");
    await expect(panel.dialog).toContainText("No message box was found");
    await expect(panel.dialog.getByLabel("Your prompt")).toBeFocused();
    await chat.page.keyboard.insertText(BREAKFAST);
    await expect(panel.button("Copy prompt")).toBeEnabled();
    await look(panel.frame, "panel-no-composer");
    await panel.button("Copy prompt").click();
    await panel.button("Close").click();

    await chat.editor.press("ControlOrMeta+v");
    expect(await chat.send()).toBe((await host.call("enrich-prompt", { prompt: BREAKFAST })).prompt);
  });
});

test("the panel fits a small window", async ({ openChat }) => {
  const chat = await openChat("Gemini");
  await chat.page.setViewportSize({ width: 380, height: 520 });
  await chat.type(BREAKFAST);
  const panel = await chat.openPanel();
  await look(panel.frame, "panel-narrow");
  await panel.accept();
  expect(await chat.send()).toContain(AWKWARD_GEM);
});
