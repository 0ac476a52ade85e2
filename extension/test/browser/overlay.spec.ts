import type { Page } from "@playwright/test";
import { expect, look } from "../fixtures";
import { noDesktop, test } from "../fixtures/desktop";
import { QUESTION, saveReading } from "../fixtures/reading";
import { Spotlight } from "../fixtures/spotlight";

test.skip(noDesktop !== undefined, noDesktop);

const SHORTCUT = "alt+shift+k";

const FORM = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Notes</title>
<meta name="color-scheme" content="light dark"><h1>Notes</h1><input type="password" aria-label="Password">
<dialog><div contenteditable role="textbox" aria-label="Note">ac</div></dialog>`;

const STRICT = {
  "content-security-policy": "default-src 'none'; frame-src 'none'; require-trusted-types-for 'script'",
  "cross-origin-embedder-policy": "require-corp",
};

/** What the page's own scripts can learn of the overlay. */
function observe(page: Page) {
  return page.evaluate(() => {
    const layer = document.documentElement.lastElementChild as HTMLElement;
    const { find, heard } = window as unknown as { find(text: string): boolean; heard: string[] };
    return {
      markup: layer.getHTML({ serializableShadowRoots: true }) + layer.outerHTML,
      shadowRoot: layer.shadowRoot,
      frames: window.length,
      found: find.call(window, "pump"),
      loaded: performance.getEntriesByType("resource").map(({ name }) => name),
      heard: heard.splice(0).join(""),
    };
  });
}

test("the real shortcut opens an overlay that the page cannot read, and gives the keyboard back", async ({
  chromium,
  desktop,
  host,
}) => {
  await saveReading(host);
  const page = await chromium.context.newPage();
  await page.route("https://notes.example/**", (route) =>
    route.fulfill({ contentType: "text/html", headers: STRICT, body: FORM }),
  );
  await page.goto("https://notes.example/");
  await page.evaluate(() => {
    const heard: string[] = [];
    Object.assign(window, { heard });
    addEventListener("keydown", ({ key, altKey }) => key.length === 1 && !altKey && heard.push(key), true);
    addEventListener("compositionend", ({ data }) => heard.push(data), true);
    addEventListener("message", ({ data }) => heard.push(JSON.stringify(data)));
  });

  // Until the shortcut is pressed there is nothing of ours in the page, and it gets every key.
  const password = page.getByLabel("Password");
  await desktop.click(password);
  await desktop.press("k", "K", "slash", "Return");
  await expect(password).toHaveValue("kK/");
  expect(await observe(page)).toMatchObject({ markup: expect.stringContaining("<body>"), heard: "kK/" });
  expect(page.frames()).toHaveLength(1);

  await desktop.press(SHORTCUT);
  const spotlight = await Spotlight.over(page);
  await desktop.press(..."pump");
  await expect(spotlight.status).toHaveText("3 results");
  const hidden = { markup: "<div></div>", shadowRoot: null, frames: 0, found: false, loaded: [], heard: "" };
  expect(await observe(page)).toEqual(hidden);
  await look(spotlight.view, "overlay");

  // Enter and Escape belong to an input method while it is composing.
  await spotlight.search("");
  const session = await chromium.context.newCDPSession(page);
  await session.send("Input.imeSetComposition", { text: "京都", selectionStart: 2, selectionEnd: 2 });
  await expect(spotlight.rows).toHaveText([/^京都の紅葉/]);
  const tabs = chromium.context.pages().length;
  for (const key of ["Enter", "Escape"]) {
    await session.send("Input.dispatchKeyEvent", { type: "rawKeyDown", key, windowsVirtualKeyCode: 229 });
  }
  await session.send("Input.insertText", { text: "京都" });
  await spotlight.box.press("Alt+Enter");
  await expect(spotlight.status).toHaveText("Source kept for your next chat");
  await expect(spotlight.box).toBeVisible();
  expect(chromium.context.pages()).toHaveLength(tabs);

  await desktop.press("shift+Tab");
  await expect(spotlight.button("Open")).toBeFocused();
  await desktop.press("Escape");
  await expect(password).toBeFocused();
  await desktop.press("x");
  await expect(password).toHaveValue("kK/x");

  // It shows above the page's own modal dialog, and puts an editor's caret back.
  const note = page.getByRole("textbox", { name: "Note" });
  await page.evaluate(() => document.querySelector("dialog")?.showModal());
  await note.press("End");
  await note.press("ArrowLeft");
  await desktop.press(SHORTCUT);
  await Spotlight.over(page);
  await spotlight.research(QUESTION);
  await expect(spotlight.status).toHaveText("Extracts from 2 sources");
  await look(spotlight.view, "overlay-research");
  await desktop.press(SHORTCUT);
  await expect(note).toBeFocused();
  await desktop.press("b");
  await expect(note).toHaveText("abc");

  // A field inside one of the page's frames gets the keyboard back too.
  await page.evaluate(() => {
    const { contentDocument } = document.querySelector("dialog")?.appendChild(document.createElement("iframe")) ?? {};
    contentDocument?.body.appendChild(document.createElement("textarea"));
  });
  const framed = page.frameLocator("dialog > iframe").locator("textarea");
  await framed.press("a");
  await desktop.press(SHORTCUT);
  await Spotlight.over(page);
  await desktop.press(SHORTCUT);
  await expect(framed).toBeFocused();
  await desktop.press("b");
  await expect(framed).toHaveValue("ab");

  // The browser's own pages allow no overlay.
  await page.goto("chrome://version");
  const opened = chromium.context.waitForEvent("page");
  await desktop.press(SHORTCUT);
  await expect(new Spotlight(await opened).rows).toHaveCount(4);
});
