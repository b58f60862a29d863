import { once } from "node:events";
import fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { MessageLimit } from "../../src/mcp/message-limit.ts";
import { connectMcp } from "../support/entrances.ts";
import { makeProject } from "../support/project.ts";

test.each([false, true])("an oversized message is refused, and the server goes on (modern: %s)", async (modern) => {
  const { call, client, close } = await connectMcp(makeProject(), { modern });
  onTestFinished(close);
  const content = '"id":7}\\'.repeat(1_100_000);
  expect(await call("write_file", { path: "Assets/a.txt", content })).toEqual({
    isError: true,
    text: expect.stringMatching(/^LIMIT_EXCEEDED: .*10 MiB/),
  });
  await expect(client.readResource({ uri: content })).rejects.toThrow("LIMIT_EXCEEDED");
  const { text } = await call("write_file", { path: "Assets/a.txt", content: "a".repeat(10_000_000) });
  expect(text).toContain("Created Assets/a.txt (10000000 bytes");
});

test("however the input is cut, short lines pass whole and long ones are known by their id", async () => {
  const message = fc.record({ params: fc.array(fc.jsonValue({ maxDepth: 3 })), id: fc.oneof(fc.nat(), fc.string()) });
  const property = fc.asyncProperty(fc.array(message), fc.integer({ min: 1, max: 200 }), async (messages, size) => {
    const lineOf = (one) => `${JSON.stringify(one)}\n`;
    const isLong = (one) => Buffer.byteLength(lineOf(one)) > 80;
    const [passed, refused] = [[], []];
    const limit = new MessageLimit(80, ({ id }) => refused.push(id)).on("data", (line) => passed.push(line));
    const bytes = Buffer.from(messages.map(lineOf).join(""));
    for (let at = 0; at < bytes.length; at += size) limit.write(bytes.subarray(at, at + size));
    await once(limit.end(), "end");
    expect(Buffer.concat(passed).toString()).toBe(
      messages
        .filter((one) => !isLong(one))
        .map(lineOf)
        .join(""),
    );
    expect(refused).toEqual(messages.filter(isLong).map(({ id }) => id));
  });
  await fc.assert(property, { seed: 1, numRuns: 100 });
});
