import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { unzipSync } from "fflate";
import type { Action } from "../../src/protocol/call";
import type { Failure } from "../../src/protocol/failure";
import { expect, test } from "../fixtures";

const shared = (name: string) => fileURLToPath(new URL(`../../../testdata/compatibility/${name}`, import.meta.url));

test("the extension's client gets the protocol examples' replies from the format 1 library", async ({ host }) => {
  for (const [name, content] of Object.entries(unzipSync(await readFile(shared("library-format-1.zip"))))) {
    if (name.endsWith("/")) continue;
    const path = join(host.env.BACKSTORY_HOME ?? "", name);
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  }
  await host.seed([]);
  for (const example of JSON.parse(await readFile(shared("protocol.json"), "utf8"))) {
    const { requestId: _, action, ...params } = example.request;
    const { requestId: __, success, ...fields } = example.reply;
    const reply = await host
      .call(action as Action, params)
      .catch((failure: Failure) => ({ ...failure.fields, failed: true }));
    expect(reply, action).toMatchObject(success ? fields : { ...fields, failed: true });
    expect("failed" in reply, action).toBe(!success);
  }
});
