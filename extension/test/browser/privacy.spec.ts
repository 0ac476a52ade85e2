import type { Page } from "@playwright/test";
import { expect, test } from "../fixtures";
import { EXTENSION_ORIGIN } from "../fixtures/browser";
import { BREAKFAST, relevant } from "../fixtures/person";

test.beforeEach(({ host }) => host.seed([relevant.oatmeal, relevant.dairy, relevant.gluten]));

/** What the page's own scripts can learn of our layer: its markup, its text, and the area that it covers. */
function observe(page: Page) {
  return page.evaluate(() => {
    const layer = document.body.lastElementChild as HTMLElement;
    const covered: string[] = [];
    for (let y = 0; y < innerHeight; y += 16) {
      for (let x = 0; x < innerWidth; x += 8) if (document.elementFromPoint(x, y) === layer) covered.push(`${x},${y}`);
    }
    const { find } = window as unknown as { find(text: string): boolean };
    return {
      markup: layer.getHTML({ serializableShadowRoots: true }) + layer.outerHTML,
      shadowRoot: layer.shadowRoot,
      frames: window.length,
      found: ["oatmeal", "dairy", "1", "2", "3"].filter((text) => find.call(window, text)),
      covered: covered.join(" "),
    };
  });
}

test("the page cannot tell which gems fit, or how many", async ({ openChat }) => {
  const seen = [];
  for (const [draft, summary] of [
    [BREAKFAST, /gems? fits?$/],
    ["thanks!", /no gems fit/],
  ] as const) {
    const chat = await openChat("Claude");
    const messages: unknown[] = [];
    await chat.page.exposeFunction("heard", (message: unknown) => messages.push(message));
    await chat.page.evaluate(() => {
      addEventListener("message", ({ data }) => (window as unknown as { heard(data: unknown): void }).heard(data));
    });
    await chat.type(draft);
    await expect(await chat.control(summary)).toBeVisible();
    const closed = await observe(chat.page);
    await chat.openPanel();
    seen.push({ closed, open: await observe(chat.page) });
    expect(messages).toEqual([]);
    expect(await chat.page.content()).not.toMatch(/oatmeal|dairy|gluten/);
  }
  expect(seen[0]).toEqual(seen[1]);
  expect(seen[0]?.open).toMatchObject({ markup: "<div></div>", shadowRoot: null, frames: 0, found: [] });
  expect(seen[0]?.closed.covered).not.toBe("");
});

test("clicks, keys and messages made by the page neither open the panel nor accept it", async ({ openChat }) => {
  const chat = await openChat("Claude");
  await chat.type(BREAKFAST);
  const control = await chat.control(/gems? fits?$/);
  await expect(control).toBeVisible();
  const pretend = () =>
    chat.page.evaluate(() => {
      const layer = document.body.lastElementChild as HTMLElement;
      layer.click();
      for (const keys of [{ key: "Enter" }, { key: "G", code: "KeyG", altKey: true, shiftKey: true }]) {
        layer.dispatchEvent(new KeyboardEvent("keydown", { ...keys, bubbles: true, composed: true }));
      }
      for (const type of ["toggle", "toggle-panel", "accept"]) postMessage({ type }, "*");
    });

  await pretend();
  // Had the page opened the panel, this would close it.
  const panel = await chat.openPanel();
  await pretend();
  await expect(panel.chip(relevant.oatmeal)).toBeVisible();
  expect(await chat.send()).toBe(BREAKFAST);
});

test("a panel that the page embeds itself is refused by the worker", async ({ openChat }) => {
  const chat = await openChat("old ChatGPT");
  await chat.control();
  await chat.page.evaluate(
    async ({ url, text }) => {
      const frame = Object.assign(document.createElement("iframe"), { id: "copy", src: url, width: 500, height: 500 });
      await new Promise((resolve) => document.body.appendChild(frame).addEventListener("load", resolve));
      const { port1, port2 } = new MessageChannel();
      frame.contentWindow?.postMessage({ pass: crypto.randomUUID() }, "*", [port2]);
      port1.postMessage({ open: true, theme: "light", hasComposer: true, draft: { text, history: [] } });
    },
    { url: `${EXTENSION_ORIGIN}/frames/panel.html`, text: BREAKFAST },
  );
  const copy = chat.page.frameLocator("#copy");
  await expect(copy.getByRole("alert")).toContainText("This page may not use enrich-prompt");
  await expect(copy.getByRole("listitem")).toHaveCount(0);
});

test("the page can reach neither the library page nor the worker", async ({ openChat }) => {
  const chat = await openChat("old ChatGPT");
  const reach = await chat.page.evaluate(
    async (url) => ({ runtime: typeof window.chrome?.runtime, library: await fetch(url).then(Boolean, () => false) }),
    `${EXTENSION_ORIGIN}/library.html`,
  );
  expect(reach).toEqual({ runtime: "undefined", library: false });
});
