import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { HostConnection, type HostFrame } from "../../src/background/host-connection";

/** A scripted far end, for the orders of events that a real host cannot be made to produce on cue. */
function connect() {
  const ports: { sent: Record<string, unknown>[]; onFrame(frame: HostFrame): void; onClose(error?: string): void }[] =
    [];
  const host = new HostConnection((onFrame, onClose) => {
    const sent: Record<string, unknown>[] = [];
    ports.push({ sent, onFrame, onClose });
    return { postMessage: (request) => sent.push({ ...request }), disconnect() {} };
  }, "an-extension-id");
  const lastSent = () => ports.at(-1)?.sent.at(-1);
  const answer = async (fields: object, requestId = lastSent()?.requestId as number) => {
    ports.at(-1)?.onFrame({ requestId, success: true, ...fields });
    await vi.advanceTimersByTimeAsync(0);
  };
  return { host, ports, lastSent, answer };
}

const codeOf = (call: Promise<unknown>) => call.catch((failure) => failure.code);

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("replies find their calls in any order, on one port", async () => {
  const { host, ports, answer } = connect();
  const calls = [host.call("contextEngine.isReady", {}), host.call("contextEngine.isReady", {})];
  await answer({ isReady: false }, 2);
  await answer({ isReady: true }, 1);
  expect(await Promise.all(calls)).toEqual([{ isReady: true }, { isReady: false }]);
  expect(ports).toHaveLength(1);
});

test("parameters cannot stand in for the envelope", () => {
  const { host, lastSent } = connect();
  void host.call("host.status", { action: "host.stop", requestId: 99, cursor: "x" });
  expect(lastSent()).toEqual({ action: "host.status", requestId: 1 });
});

test("a paged text is joined, and the first page's other fields are kept", async () => {
  const { host, lastSent, answer } = connect();
  const call = host.call("enrich-prompt", { prompt: "p" });
  await answer({ prompt: "one ", gems: ["a"], cursor: "next" });
  expect(lastSent()).toMatchObject({ prompt: "p", cursor: "next" });
  await answer({ prompt: "two", gems: [] });
  expect(await call).toEqual({ prompt: "one two", gems: ["a"] });
});

test("a listing starts over when its cursor goes stale", async () => {
  const { host, answer } = connect();
  const call = host.call("contextEngine.getAllGems", {});
  await answer({ gems: ["old"], cursor: "1" });
  await answer({ success: false, code: "stale_cursor", error: "changed" });
  await answer({ gems: ["a"], cursor: "1" });
  await answer({ gems: ["b"] });
  expect(await call).toEqual({ gems: ["a", "b"] });
});

test("partial frames are passed on, and keep a call alive", async () => {
  const { host, answer } = connect();
  const onPartial = vi.fn();
  const call = host.call("model.fetch", {}, { onPartial, timeoutMs: 100 });
  for (const done of [1, 2]) {
    await vi.advanceTimersByTimeAsync(80);
    await answer({ partial: true, done });
  }
  await answer({});
  expect(await call).toEqual({});
  expect(onPartial.mock.calls).toEqual([[{ done: 1 }], [{ done: 2 }]]);
});

test("aborting cancels the request in the host", async () => {
  const { host, lastSent } = connect();
  const abort = new AbortController();
  const code = codeOf(host.call("model.fetch", {}, { signal: abort.signal }));
  abort.abort();
  expect(await code).toBe("cancelled");
  expect(lastSent()).toMatchObject({ action: "host.cancel", target: 1 });
});

test("a short timeout gives up on its call alone, and a port that stays silent is replaced", async () => {
  const { host, ports, lastSent } = connect();
  const hasty = codeOf(host.call("host.status", {}, { timeoutMs: 50 }));
  const patient = codeOf(host.call("host.status", {}));
  await vi.advanceTimersByTimeAsync(50);
  expect(await hasty).toBe("timeout");
  expect(lastSent()).toMatchObject({ action: "host.cancel", target: 1 });

  await vi.runAllTimersAsync();
  expect(await patient).toBe("timeout");
  void host.call("host.status", {});
  expect(ports).toHaveLength(2);
});

test.each([
  ["Specified native messaging host not found.", "host_missing"],
  ["Access to the specified native messaging host is forbidden.", "host_forbidden"],
  ["Native host has exited.", "host_exited"],
  ["Error when communicating with the native messaging host.", "host_broken"],
])("%s fails the calls in flight with a fix, and the next call reconnects", async (error, code) => {
  const { host, ports, answer } = connect();
  const failed = host.call("host.status", {});
  ports[0]?.onClose(error);
  await expect(failed).rejects.toMatchObject({ fields: { code, command: expect.stringMatching(/^backstory /) } });

  const next = host.call("contextEngine.isReady", {});
  await answer({ isReady: true });
  expect(await next).toEqual({ isReady: true });
  expect(ports).toHaveLength(2);
});

test("the first page of a long reply is offered ahead of the whole", async () => {
  const { host, answer } = connect();
  const onFirstPage = vi.fn();
  const whole = host.call("contextEngine.getAllGems", {}, { onFirstPage });
  await answer({ gems: ["a"], cursor: "next" });
  expect(onFirstPage).toHaveBeenCalledOnce();
  await answer({ gems: ["b"] });
  expect(await whole).toEqual({ gems: ["a", "b"] });
  expect(onFirstPage.mock.calls).toEqual([[{ gems: ["a"] }]]);
});
