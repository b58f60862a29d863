import { existsSync, readFileSync, renameSync, rmSync, watch, writeFileSync } from "node:fs";
import { join } from "node:path";
import { temporaryFolder } from "../support/project.ts";

/** Can stop a server, which is given `env`, at one of its calls that change the disk. disk-hook.mjs is its other half. */
export function startDiskTrap() {
  const control = temporaryFolder("trap");
  const hook = new URL("disk-hook.mjs", import.meta.url);
  let [trap, count] = [undefined, 0];

  function put(name, text) {
    writeFileSync(join(control, "next"), text);
    renameSync(join(control, "next"), join(control, name));
  }

  function disarm() {
    const unsprung = trap !== undefined;
    trap = undefined;
    rmSync(join(control, "trap"), { force: true });
    return unsprung;
  }

  const watcher = watch(control, () => {
    if (!existsSync(join(control, "held"))) return;
    const held = JSON.parse(readFileSync(join(control, "held"), "utf8"));
    rmSync(join(control, "held"));
    const { meanwhile, resolve, reject } = trap;
    disarm();
    meanwhile(held)
      .then((code) => put("go", code ?? ""))
      .then(resolve, reject);
  });

  return {
    env: { MODEL_DISK_TRAP: control, NODE_OPTIONS: `--import ${hook.href}` },
    /**
     * Holds the `nth` call, on its `side` "before" or "after", while `meanwhile` runs. If that gives an error code, the
     * call fails with it. Resolves after that.
     */
    hold: (spot, meanwhile) =>
      new Promise((resolve, reject) => {
        trap = { meanwhile, resolve, reject };
        rmSync(join(control, "go"), { force: true });
        put("trap", JSON.stringify({ ...spot, id: ++count }));
      }),
    /** True when no call had been held. */
    disarm,
    close: () => watcher.close(),
  };
}
