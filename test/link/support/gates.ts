import { existsSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { mainScene } from "./project.ts";
import { until } from "./waiting.ts";

/** The main thread will stop at this gate until `open` is called. */
export function closeGate(root, gate) {
  const [hold, at] = ["hold", "at"].map((word) => join(root, "Temp", `${word}-${gate}`));
  mkdirSync(join(root, "Temp"), { recursive: true });
  rmSync(at, { force: true });
  writeFileSync(hold, "");
  const open = () => rmSync(hold, { force: true });
  onTestFinished(open);
  return { reached: () => until(() => existsSync(at)), open };
}

/** The next creation will stop half way, at the moment that it makes the scene dirty. */
export async function holdCreation({ root, editor }) {
  await editor.send(`open ${mainScene}`);
  return closeGate(root, "create");
}

export function isHeldAt(root, gate) {
  return ["hold", "at"].every((word) => existsSync(join(root, "Temp", `${word}-${gate}`)));
}

const causes = { reload: "reload 0", import: "import 0", compile: "compiling 0" };

/** Runs `work` while the Editor stands in a reload, an import, a compile or a plain tick. */
export async function during(gateName, { root, editor }, work) {
  const gate = closeGate(root, gateName);
  const done = causes[gateName] && editor.send(causes[gateName]);
  try {
    await gate.reached();
    return await work();
  } finally {
    gate.open();
    await (done ?? editor.send("stats"));
  }
}
