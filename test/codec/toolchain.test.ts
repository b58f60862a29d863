import { execFile, spawnSync } from "node:child_process";
import { chmodSync, existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { promisify } from "node:util";
import { describe, expect, test } from "vitest";
import { compileForMono } from "../../scripts/lib/dotnet.mjs";
import { temporaryFolder, writeFiles } from "../support/project.ts";

const moduleUrl = (name) => JSON.stringify(new URL(`../../scripts/lib/${name}.mjs`, import.meta.url));

// Elsewhere protoc has usual places outside PATH, where a real one may be.
describe.runIf(process.platform === "linux")("ensureToolchain, with only the given shell scripts on PATH", () => {
  function ensureProtoc(scripts) {
    const root = temporaryFolder();
    const log = join(root, "log");
    const programs = { env: 'shift; exec "$@"', sudo: 'shift; [ "$1" = true ] || exec "$@"', ...scripts };
    for (const [name, script] of Object.entries(programs)) {
      writeFiles(root, { [`bin/${name}`]: `#!/bin/sh\n${script}\n` });
      chmodSync(join(root, "bin", name), 0o755);
    }
    const code = `import { ensureToolchain } from ${moduleUrl("toolchain")};
      import { execFileSync } from "node:child_process";
      ensureToolchain(["protoc"]);
      process.stdout.write(execFileSync("protoc"));`;
    const env = { PATH: join(root, "bin"), XDG_CACHE_HOME: root, LOG: log };
    const run = () => spawnSync(process.execPath, ["--input-type=module", "-e", code], { env, encoding: "utf8" });
    return { ...run(), again: run, log: () => (existsSync(log) ? readFileSync(log, "utf8") : "") };
  }
  const installProtoc = (folder, version) =>
    `/bin/mkdir -p "${folder}"; printf '#!/bin/sh\\necho libprotoc ${version}' > "${folder}/protoc"; /bin/chmod +x "${folder}/protoc"`;
  const apt = (version) => `echo "$@" >> "$LOG"; echo noise; ${installProtoc("$PATH", version)}`;
  const conda = `echo "$@" >> "$LOG"; echo noise; ${installProtoc("$5/bin", "29.3")}`;

  test("installs nothing when the tool is there", () => {
    const { stdout, stderr, log } = ensureProtoc({ protoc: "echo libprotoc 3.21.12", "apt-get": apt("30.0") });
    expect([stdout, stderr, log()]).toEqual(["libprotoc 3.21.12\n", "", ""]);
  });

  test("prefers apt, and keeps its output off standard output", () => {
    const { stdout, log } = ensureProtoc({ "apt-get": apt("3.21.12"), micromamba: conda });
    expect(stdout).toBe("libprotoc 3.21.12\n");
    expect(log()).toMatch(/^update.*\ninstall .* protobuf-compiler\n$/);
  });

  test("takes conda-forge's when apt's is too old, and only once", () => {
    const { stdout, log, again } = ensureProtoc({ "apt-get": apt("3.12.4"), micromamba: conda });
    expect(stdout).toBe("libprotoc 29.3\n");
    expect(log()).toContain("--override-channels -c conda-forge libprotobuf>=3.21\n");
    expect(again()).toMatchObject({ stdout, stderr: "" });
  });

  test("says what to install when it can't", () => {
    const { status, stderr } = ensureProtoc({ micromamba: "exit 1" });
    expect(status).toBe(1);
    expect(stderr).toMatch(/- protoc 3.21 or newer \(.*apt-get install protobuf-compiler\)/);
  });
});

test("compileForMono builds concurrently, and sees a changed source", async () => {
  const folder = temporaryFolder();
  const job = { sources: [join(folder, "Main.cs")], output: join(folder, "out", "Main.exe"), defines: ["ON"] };
  const write = (body) =>
    writeFiles(folder, { "Main.cs": `#if ON\nclass P { static int Main() { ${body} } }\n#endif` });
  write("return 3;");
  const code = `import { compileForMono } from ${moduleUrl("dotnet")}; compileForMono(${JSON.stringify(job)});`;
  await Promise.all([1, 2].map(() => promisify(execFile)(process.execPath, ["--input-type=module", "-e", code])));
  expect(spawnSync("mono", [compileForMono(job)], { cwd: dirname(job.output) }).status).toBe(3);
  write("string text = null; return text.Length;");
  expect(() => compileForMono(job)).toThrow(/Main\.cs\(2,\d+\): error CS8600/);
});
