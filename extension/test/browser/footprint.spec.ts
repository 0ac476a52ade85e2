// What Backstory costs the pages that the user visits.
import { stat } from "node:fs/promises";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, test } from "../fixtures";
import { EXTENSION_ORIGIN } from "../fixtures/browser";
import { article } from "../fixtures/capture";
import { dist } from "../fixtures/paths";
import { BREAKFAST, relevant } from "../fixtures/person";

const LONG_TASK_MS = 50;

/** Times are in microseconds. `tdur` is the thread's processor time, which a busy machine does not lengthen. */
interface TraceEvent {
  name: string;
  pid: number;
  tid: number;
  ts: number;
  dur?: number;
  tdur?: number;
  args?: { data?: { url?: string } };
}

/** The processor time, in milliseconds, that our script took in each task of the page's in which it ran. */
function ourShareOfTasks(events: TraceEvent[]): number[] {
  const ours = events.filter(({ name, args }) => name === "FunctionCall" && args?.data?.url?.endsWith("/content.js"));
  return events
    .filter(({ name }) => name === "RunTask")
    .map(({ pid, tid, ts, dur = 0 }) =>
      ours.filter((call) => call.pid === pid && call.tid === tid && call.ts >= ts && call.ts < ts + dur),
    )
    .filter((calls) => calls.length > 0)
    .map((calls) => calls.reduce((sum, { tdur = 0 }) => sum + tdur, 0) / 1000);
}

/** The scripts of ours that have been loaded into a page. */
async function scriptsIn(page: Page): Promise<string[]> {
  const devtools = await page.context().newCDPSession(page);
  const urls: string[] = [];
  devtools.on("Debugger.scriptParsed", ({ url }) => urls.push(url));
  // Enabling the debugger lists every script so far.
  await devtools.send("Debugger.enable");
  await devtools.detach();
  return urls.filter((url) => url.startsWith(EXTENSION_ORIGIN)).map((url) => new URL(url).pathname);
}

test("a chat page loads one script, under 50 kB, which adds no long task to typing", async ({
  chromium,
  host,
  openChat,
}) => {
  await host.seed([relevant.oatmeal]);
  const chat = await openChat("Claude");
  await chat.page.evaluate(() => {
    const thread = Array.from({ length: 200 }, (_, turn) => `Message ${turn}. ${"A long conversation. ".repeat(20)}`);
    sessionStorage.setItem(location.pathname, JSON.stringify(thread));
  });
  await chat.page.reload();
  const control = await chat.control();
  await chat.editor.click();

  const devtools = await chromium.context.newCDPSession(chat.page);
  const events: TraceEvent[] = [];
  devtools.on("Tracing.dataCollected", ({ value }) => events.push(...(value as unknown as TraceEvent[])));
  const includedCategories = ["devtools.timeline", "disabled-by-default-devtools.timeline"];
  await devtools.send("Tracing.start", { traceConfig: { includedCategories } });
  await chat.page.keyboard.type(`${BREAKFAST}, as in @notes`);
  await expect(control).toHaveAccessibleName(/1 gem fits/);
  await Promise.all([
    new Promise((done) => devtools.once("Tracing.tracingComplete", done)),
    devtools.send("Tracing.end"),
  ]);

  const tasks = ourShareOfTasks(events);
  expect(tasks.length, "the trace saw the script at each key").toBeGreaterThan(BREAKFAST.length);
  expect(Math.max(...tasks), "the trace has processor times").toBeGreaterThan(0);
  expect(Math.max(...tasks)).toBeLessThan(LONG_TASK_MS);
  expect(await scriptsIn(chat.page)).toEqual(["/content.js"]);
  expect((await stat(join(dist, "content.js"))).size).toBeLessThan(50_000);
});

test("any other page loads nothing, unless automatic capture is on", async ({ web }) => {
  const loaded = async () => {
    const page = await web.open("https://blog.test/", article("Blog", "Words."));
    // Content scripts have run by the time that the page is idle.
    await page.evaluate(() => new Promise((idle) => requestIdleCallback(idle)));
    return scriptsIn(page).finally(() => page.close());
  };
  expect(await loaded()).toEqual([]);
  const settings = await web.turnOn("Offer the active document to chats");
  expect(await loaded()).toEqual([]);

  const automatic = settings.getByRole("switch", { name: "Save pages automatically" });
  await automatic.click();
  await expect.poll(loaded).toEqual(["/visit.js"]);
  await automatic.click();
  await expect.poll(loaded).toEqual([]);
});
