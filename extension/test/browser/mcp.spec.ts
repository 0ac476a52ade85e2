import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { expect, test } from "../fixtures";
import { binary } from "../fixtures/paths";

test("the official MCP client reads the library under its own rule, and leaves receipts", async ({ host }) => {
  await host.call("settings.update", {
    settings: { proposeGems: true, sites: { mcp: { blockedCollections: ["Money"] } } },
  });
  const text = "I live in Oslo. An outdoor heat pump makes 45 to 60 decibels.";
  await host.call("sources.index", { url: "https://example.org/noise", title: "Heat pump noise", text });
  await host.seed([
    "I am allergic to peanuts",
    { value: "I am allergic to sesame", state: "hidden" },
    { value: "I spend 80 euros a week on food", collections: ["Money"] },
  ]);
  const client = new Client({ name: "test", version: "1.0.0" });
  const env = { ...(process.env as Record<string, string>), ...host.env };
  await client.connect(new StdioClientTransport({ command: binary, args: ["mcp"], env }));
  const use = (name: string, input: Record<string, unknown>) => client.callTool({ name, arguments: input });
  const result = async (name: string, input: Record<string, unknown>) => (await use(name, input)).structuredContent;

  const { tools } = await client.listTools();
  expect(tools.filter((tool) => !tool.annotations?.readOnlyHint).map((tool) => tool.name)).toEqual(["propose_gem"]);
  const onlyPeanuts = { gems: [{ value: "I am allergic to peanuts" }] };
  expect(await result("search_gems", { query: "food allergies and spending" })).toMatchObject(onlyPeanuts);
  expect(await result("enrich_prompt", { prompt: "Plan three Thai dinners" })).toMatchObject(onlyPeanuts);
  expect(await result("search_sources", { query: "decibels" })).toMatchObject({ sources: [{ passages: [{ text }] }] });
  expect(await result("research", { question: "How loud is a heat pump?" })).toMatchObject({
    prompt: expect.stringContaining(text),
  });
  expect((await host.call("receipts.list", { site: "mcp" })).receipts).toHaveLength(4);

  await use("propose_gem", { value: "I own a kayak" });
  expect((await host.call("inbox.list", {})).proposals).toMatchObject([{ value: "I own a kayak", site: "mcp" }]);
  expect(await host.gems()).toHaveLength(3);

  expect(await use("search_gems", { query: 7 })).toMatchObject({ isError: true });
  await host.call("settings.update", { settings: { sites: { mcp: { mode: "off" } } } });
  const refused = await use("research", { question: "How loud is a heat pump?" });
  expect(refused).toMatchObject({
    isError: true,
    content: [{ text: expect.stringContaining("turned Backstory off") }],
  });
  await client.close();
});
