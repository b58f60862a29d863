import { PassThrough } from "node:stream";
import { expect, onTestFinished, test, vi } from "vitest";
import { Activity } from "../../src/generated/sceneward/v1/editor_control_pb.ts";
import { Connection } from "../../src/link/connection.ts";

test("an import that holds the main thread for long suggests a dialog, until the Editor ticks again", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => vi.useRealTimers());
  const frames = new PassThrough({ objectMode: true });
  const listener = { event() {}, closed() {}, isAskingToUpdateScripts: async () => false };
  const connection = new Connection({ socket: new PassThrough(), frames, welcome: {} }, listener);
  async function statusAfter(ms, stalled) {
    vi.setSystemTime(Date.now() + ms);
    const probed = connection.probe();
    frames.write({ case: "probeReply", value: { state: { activity: Activity.IMPORTING, stalled } } });
    await probed;
    return [connection.status.state, connection.status.message];
  }

  expect(await statusAfter(0, true)).toEqual(["importing", undefined]);
  expect(await statusAfter(31_000, true)).toEqual(["importing", expect.stringContaining("open dialog")]);
  expect(await statusAfter(0, false)).toEqual(["importing", undefined]);
  expect(await statusAfter(1000, true)).toEqual(["importing", undefined]);
});
