import { readFile } from "node:fs/promises";
import { SAVE_PAGE } from "../../src/protocol/capture";
import { expect, look, test } from "../fixtures";
import { article } from "../fixtures/capture";
import { pdf, printed } from "../fixtures/pdf";
import { BREAKFAST, GEMS_HEADING, relevant } from "../fixtures/person";

const AUTOMATIC = "Save pages automatically";
const ACTIVE = "Offer the active document to chats";

const claudeChat = (...turns: [user: string, assistant: string][]) =>
  `<!doctype html><title>Breakfast - Claude</title><nav>Other chats</nav><main>${turns
    .map(
      ([user, assistant]) => `<div data-testid="user-message">${user}</div>
      <div data-testid="assistant-message"><div class="standard-markdown">${assistant}</div><button>Copy</button></div>`,
    )
    .join("")}</main><div data-testid="chat-input" contenteditable="true">An unsent draft</div>`;

test("automatic capture is opt-in, and leaves private pages alone", async ({ web, host, chromium }) => {
  const worker = await chromium.worker();
  const held = () =>
    worker.evaluate(async () => ({
      scripts: (await chrome.scripting.getRegisteredContentScripts()).length,
      allSites: await chrome.permissions.contains({ origins: ["https://any.test/*"] }),
    }));
  expect(await held()).toEqual({ scripts: 0, allSites: false });
  const settings = await web.turnOn(AUTOMATIC);
  await expect.poll(held).toEqual({ scripts: 1, allSites: true });

  await settings.getByRole("button", { name: "Edit list" }).click();
  const list = settings.getByRole("textbox", { name: "Sites to leave alone" });
  await expect(list).toHaveValue(/paypal\.com/);
  await list.fill("not/a site!");
  await settings.getByRole("button", { name: "Save list" }).click();
  await expect(settings.getByText(/"site!" is not a site/)).toBeVisible();
  await list.fill("https://clinic.test/results");
  await look(settings, "capture-settings");
  await settings.getByRole("button", { name: "Save list" }).click();
  await expect(settings.getByText(/^1 site\./)).toBeVisible();

  const secret = (more = "") => article("Private", `<p>The zorblatt figures are private.</p>${more}`);
  const shadowed = `<div id="pay"><template shadowrootmode="open"><input autocomplete="cc-number"></template></div>`;
  const skipped = [
    ["https://www.clinic.test/results", secret(), "clinic.test is on your list"],
    ["https://forum.test/account", secret('<input type="password">'), "has a password field"],
    ["https://shop.test/basket", secret(shadowed), "has a card field"],
    ["https://app.test/callback?code=abc123", secret(), "part of signing in"],
    ["https://claude.ai/chat/one?incognito", claudeChat(["zorblatt?", "zorblatt."]), "temporary chat"],
  ] as const;
  const tabs = [];
  for (const [url, html, reason] of skipped) tabs.push({ page: await web.open(url, html), reason });

  // Opened last, so by the time that it is saved every other page has had its turn.
  const url = "https://blog.test/bees";
  const page = await web.open(
    `${url}?access_key=abc123`,
    article(
      "Bees",
      `<p>Bees dance to tell each other where the flowers are, and <a href="/x?token=abc123">how far</a> to fly.</p>
      <input type="hidden" value="abc123"><textarea>zorblatt</textarea><div contenteditable><p>zorblatt, as typed</p></div>
      <select><option>zorblatt</select><p style="display: none">zorblatt</p><script>var csrf = "abc123"</script>`,
    ),
  );
  await expect.poll(() => web.badge()).toBe("✓ Saved to Backstory");
  expect(await web.sources(1)).toMatchObject([{ url, automatic: true }]);
  expect(await web.text(url)).toMatch(/Bees dance.*how far to fly\.\s*$/);

  for (const { page, reason } of tabs) {
    const popup = await web.popup(page);
    await expect(popup.getByRole("region", { name: "Automatic capture" }).getByRole("status")).toContainText(reason);
    if (reason.includes("password")) await look(popup, "popup-skipped");
    await popup.close();
  }
  await web.sources(1);
  expect((await host.call("sources.search", { query: "zorblatt abc123", mode: "keyword" })).results).toEqual([]);
  expect(await readFile((await host.call("host.status", {})).log, "utf8")).not.toMatch(/zorblatt|abc123/);

  const skipRule = async () => (await host.call("sources.lookUp", { url })).skip?.rule;
  const popup = await web.popup(page);
  await expect(popup.getByText("Saved automatically")).toBeVisible();
  await look(popup, "popup-automatic");
  await popup.getByRole("button", { name: "1 hour" }).click();
  await expect(popup.getByText(/^Paused until/)).toBeVisible();
  expect(await skipRule()).toBe("paused");
  await popup.getByRole("button", { name: "Never this site" }).click();
  await expect(popup.getByText("blog.test is on your list")).toBeVisible();
  await look(popup, "popup-blocked");
  await popup.getByRole("button", { name: "Resume" }).click();
  await popup.getByRole("button", { name: "Allow this site" }).click();
  await expect.poll(skipRule).toBeUndefined();

  await settings.getByRole("switch", { name: AUTOMATIC }).click();
  await expect.poll(held).toEqual({ scripts: 0, allSites: false });
});

test("automatic capture follows an application's pages, and a conversation as it grows", async ({ web, host }) => {
  await web.turnOn(AUTOMATIC);
  const site = "https://app.test";
  const post = article("Post", "The first draft mentions a quagga.");
  const edited = await web.open(`${site}/post`, post);
  await web.open(`${site}/post#notes`, post);
  await web.open(`${site}/post?utm_source=x`, post);
  const player = await web.open(`${site}/watch?v=A`, article("Watch", "A film about otters."));
  const chat = await web.open("https://claude.ai/chat/two", claudeChat(["Name a bird", "<p>A wren.</p>"]));
  await web.sources(3);
  await expect.poll(() => web.text(`${site}/post`)).toContain("quagga");
  for (const other of edited.context().pages()) if (/notes|utm/.test(other.url())) await other.close();

  await player.evaluate(() => {
    history.pushState(null, "", "/watch?v=B");
    document.querySelector("article p")?.replaceChildren("A film about herons.");
  });
  await edited.route("**/post", (route) =>
    route.fulfill({ contentType: "text/html", body: article("Post", "The second draft mentions an okapi.") }),
  );
  await edited.reload();
  await chat.locator(".standard-markdown").evaluate((answer) => answer.append(" Or a robin."));

  const sources = await web.sources(4);
  expect(sources.map(({ url }) => url.replace(/#.*/, ""))).toEqual([
    `${site}/post`,
    `${site}/watch?v=A`,
    `${site}/watch?v=B`,
    "https://claude.ai/chat/two",
  ]);
  expect(await web.text(`${site}/watch?v=A`)).toContain("otters");
  expect(await web.text(`${site}/watch?v=B`)).toContain("herons");
  await expect.poll(() => web.text(`${site}/post`)).toContain("okapi");
  expect((await host.call("sources.search", { query: "quagga", mode: "keyword" })).results).toEqual([]);
  await expect.poll(() => web.text(chat.url())).toContain("Or a robin.");
});

test.describe("in a browser of its own", () => {
  test.use({ ownBrowser: true });

  test("twenty pages are saved once each, though the worker is stopped midway", async ({
    web,
    host,
    chromium,
    openChat,
  }) => {
    test.slow();
    await host.seed([relevant.oatmeal]);
    const chat = await openChat("Claude");
    await chat.type(BREAKFAST);
    const devtools = await chromium.context.newCDPSession(chat.page);
    await devtools.send("ServiceWorker.enable");
    const urls = Array.from({ length: 20 }, (_, index) => `https://notes.test/${index + 10}`);
    await Promise.all(urls.map((url) => web.open(url, article(url.slice(-2), `A note that lives at ${url}.`))));

    // Tabs that are already open all begin their stay at once, so the worker is busy when the first is saved.
    await web.turnOn(AUTOMATIC);
    await expect
      .poll(async () => (await host.call("host.status", {})).stats.sources, { intervals: [10], timeout: 60_000 })
      .toBeGreaterThan(0);
    await devtools.send("ServiceWorker.stopAllWorkers");

    await chat.page.bringToFront();
    await expect((await chat.openPanel()).chip(relevant.oatmeal)).toBeVisible();
    expect((await web.sources(20)).map(({ url }) => url)).toEqual(urls);
  });
});

test("by hand: conversations, a large PDF, and one that its site sends only once", async ({ web, host, chromium }) => {
  test.slow();
  // This stands in for activeTab, which only a real window grants.
  await web.turnOn(ACTIVE);

  await test.step("a conversation keeps its turns, without our own additions or the draft", async () => {
    const prompt = `<p>Plan breakfast</p><p>${GEMS_HEADING}</p><p>@health I avoid dairy</p><p>@food I like figs</p>`;
    const answer = "<p>Try <b>oats</b>:</p><ul><li>soak</li><li>stir</li></ul><pre>if a &lt; b:\n    eat()</pre>";
    const page = await web.open("https://claude.ai/chat/one", claudeChat([prompt, answer], ["Thanks", "Enjoy."]));
    const popup = await web.popup(page);
    await look(popup, "popup-unsaved");
    await popup.getByRole("button", { name: "Save conversation" }).click();
    await expect(popup.getByText("Saved just now")).toBeVisible();
    expect(await web.sources(1)).toMatchObject([{ kind: "conversation" }]);
    expect((await web.text(page.url())).trim()).toBe(
      "User:\nPlan breakfast\n\nAssistant:\nTry oats:\n\nsoak\nstir\n\nif a < b:\n    eat()\n\nUser:\nThanks\n\nAssistant:\nEnjoy.",
    );
  });

  await test.step("each site's turns are found, and chats that share an address stay apart", async () => {
    const chats = {
      "https://chatgpt.com/": `<div data-message-role="user">Q</div><div data-message-role="assistant">A</div>`,
      "https://chatgpt.com/?temporary-chat=true": `<div data-chatgpt-search-unit-key="t:user"><div data-user-message-bubble>Q</div></div>
        <div data-chatgpt-search-unit-key="t:assistant"><div data-markdown-text-style="assistant-message">A</div></div>`,
      "https://gemini.google.com/app/3f": `<user-query><div class="query-text">Q</div></user-query>
        <model-response><message-content><div class="markdown">A</div></message-content></model-response>`,
    };
    for (const [index, [url, html]] of Object.entries(chats).entries()) {
      await web.open(url, `<title>Chat ${index}</title>${html.replace(">Q<", `>Question ${index}<`)}`);
      await chromium.command(SAVE_PAGE);
      const saved = (await web.sources(index + 2)).find(({ title }) => title === `Chat ${index}`);
      expect((await web.text(saved?.url ?? "")).trim()).toBe(`User:\nQuestion ${index}\n\nAssistant:\nA`);
    }
  });

  await test.step("a large PDF goes in parts", async () => {
    const page = await web.open("https://papers.test/big", pdf([printed("Moths drink tears")], { padding: 9 << 20 }));
    await chromium.command(SAVE_PAGE);
    await expect.poll(() => web.badge(), { timeout: 60_000 }).toBe("✓ Saved to Backstory");
    expect(await web.text(page.url())).toContain("Moths drink tears");
    await page.close();
  });

  await test.step("a PDF that cannot be fetched again is dropped instead, and keeps its address", async () => {
    const [url, file] = ["https://papers.test/once.pdf", pdf([printed("Beetles roll dung")])];
    const page = await web.open(url, (route) => (route.request().isNavigationRequest() ? file : "<p>Sign in</p>"));
    const popup = await web.popup(page);
    await popup.getByRole("button", { name: "Save PDF" }).click();
    await expect(popup.getByRole("alert")).toContainText("would not send this PDF a second time");
    await look(popup, "popup-failed");
    const opened = chromium.context.waitForEvent("page");
    await popup.getByRole("button", { name: "Drop the file instead" }).click();
    const library = await opened;
    await expect(library.getByText("Drop the file for")).toBeVisible();
    await library.locator("[type=file]").setInputFiles({ name: "once.pdf", mimeType: "application/pdf", buffer: file });
    await expect.poll(() => web.text(url)).toContain("Beetles roll dung");
  });

  await test.step("the popup leads to the spotlight", async () => {
    const page = await web.open("https://blog.test/search", article("Blog", "Words."));
    await (await web.popup(page)).getByRole("button", { name: "Search" }).click();
    await expect.poll(() => page.frames().some((frame) => frame.url().includes("spotlight"))).toBe(true);
  });

  await test.step("the popup names a missing host", async () => {
    const page = await web.open("https://blog.test/", article("Blog", "Words."));
    await host.unregister();
    await host.killRelay();
    const popup = await web.popup(page);
    await expect(popup.getByRole("alert")).toContainText("backstory install");
    await look(popup, "popup-no-host");
  });
});

test("the active document is the last tab viewed, read again once it changes", async ({ web, host, openChat }) => {
  await web.turnOn(ACTIVE);
  const page = await web.open("https://manual.test/pump", article("Pump manual", "The pump hums at 41 decibels."));
  const chat = await openChat("Claude");
  const ask = async (question: string) => {
    await chat.page.bringToFront();
    await chat.type(question);
    return chat.openPanel();
  };
  const send = async (question: string) => {
    const panel = await ask(question);
    await panel.dialog.getByRole("button", { name: /^Add .*document/ }).click();
    await expect(panel.dialog).toHaveCount(0);
    return chat.send();
  };
  expect(await send("Is it loud?")).toContain("41 decibels");
  await page.locator("article p").evaluate((line) => line.replaceChildren("The pump hums at 58 decibels."));
  expect(await send("And now?")).toContain("58 decibels");
  expect((await host.call("sources.list", {})).total).toBe(0);

  // Automatic capture is off, and its list still holds. An earlier tab does not stand in.
  await page.locator("article p").evaluate((line) => line.replaceChildren("The pump is broken."));
  await web.open("https://mail.example.test/", article("Inbox", "A letter about the pump."));
  await expect((await ask("Any news?")).dialog).not.toContainText(/Inbox|Pump manual/);
});
