import { expect, test } from "vitest";
import { admit, type Gate } from "../../src/background/access";
import type { Action } from "../../src/protocol/call";

const own = "chrome-extension://own";
const gate: Gate = {
  extensionOrigin: own,
  chatOrigins: ["https://claude.ai"],
  vouch: async (tabId, pass) => tabId === 7 && pass === "right",
  vouchForSpotlight: async (tabId, pass) => tabId === 7 && pass === "overlay",
};

function sender(url: string, frameId = 0, tabUrl = url): chrome.runtime.MessageSender {
  const origin = url.split("/").slice(0, 3).join("/");
  return { origin, url, frameId, tab: { id: 7, url: tabUrl } as chrome.tabs.Tab };
}

const chat = sender("https://claude.ai/new");
const panel = sender(`${own}/frames/panel.html`, 3, "https://claude.ai/new");
const spotlight = sender(`${own}/frames/spotlight.html`, 3, "https://a.example/");
const claimed = { prompt: "p", site: "other.example" };

test("the extension's own pages may ask anything", async () => {
  const request = { action: "contextEngine.deleteGem" as const, params: { id: "g" } };
  expect(await admit(request, sender(`${own}/library.html#gems`), gate)).toEqual({ id: "g" });
});

test("the spotlight searches the whole library from any site", async () => {
  const request = { action: "sources.search" as const, params: { query: "q" }, pass: "overlay" };
  expect(await admit(request, spotlight, gate)).toEqual({ query: "q" });
});

test.each([
  ["a content script", chat],
  ["a frame with the pass", panel],
])("the site of %s comes from the browser", async (_name, from) => {
  const params = await admit({ action: "enrich-prompt", params: claimed, pass: "right" }, from, gate);
  expect(params).toEqual({ prompt: "p", site: "claude.ai" });
});

test.each<[string, chrome.runtime.MessageSender, Action, string?]>([
  ["a content script listing gems", chat, "contextEngine.getAllGems"],
  ["a content script muting a gem", chat, "contextEngine.muteGem"],
  ["a content script on another site", sender("https://claude.ai.example/"), "enrich-prompt"],
  ["a chat site framed by another", sender("https://claude.ai/", 2, "https://a.example/"), "enrich-prompt"],
  ["a frame listing gems", panel, "contextEngine.getAllGems", "right"],
  ["a frame with no pass", panel, "enrich-prompt"],
  ["a frame with a wrong pass", panel, "enrich-prompt", "wrong"],
  ["a frame's page in a tab of its own", sender(`${own}/frames/panel.html`), "enrich-prompt", "right"],
  ["the library in a frame", sender(`${own}/library.html`, 3, "https://claude.ai/"), "contextEngine.getAllGems"],
  ["the spotlight with no pass", spotlight, "sources.search"],
  ["the spotlight with a chat frame's pass", spotlight, "sources.search", "right"],
  ["the spotlight changing settings", spotlight, "settings.update", "overlay"],
  ["a chat frame with the spotlight's pass", panel, "enrich-prompt", "overlay"],
  ["a sender with no origin", {}, "enrich-prompt"],
])("%s is refused", async (_name, from, action, pass) => {
  await expect(admit({ action, params: claimed, pass }, from, gate)).rejects.toMatchObject({ code: "forbidden" });
});
