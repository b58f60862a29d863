import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { basename, dirname, join } from "node:path";
import { repositoryRoot } from "../../scripts/lib/paths.mjs";
import { temporaryFolder, writeFiles } from "../support/project.ts";
import { read } from "./support.ts";

/** Big, and of no use to a build. They are served as their manifest alone, which saves most of an install's time. */
const hollow = /biome|@bufbuild\/buf|rolldown|lightningcss|gpt-tokenizer|conformance|octokit|vite|\/sdk$/;

/** An npm registry on loopback that serves the packages in the checkout's node_modules. */
export async function startRegistry() {
  const installed = Object.keys(JSON.parse(read(repositoryRoot, "package-lock.json")).packages)
    .filter((path) => path !== "" && existsSync(join(repositoryRoot, path, "package.json")))
    .map((path) => ({
      folder: join(repositoryRoot, path),
      manifest: JSON.parse(read(repositoryRoot, path, "package.json")),
    }));
  const scratch = temporaryFolder();

  function tarball(index) {
    const { name, version } = installed[index].manifest;
    const isHollow = hollow.test(name);
    if (isHollow) writeFiles(scratch, { [`${index}/package.json`]: JSON.stringify({ name, version }) });
    const folder = isHollow ? join(scratch, String(index)) : installed[index].folder;
    return spawn("tar", ["-c", "-f", "-", "--exclude", "node_modules", basename(folder)], { cwd: dirname(folder) })
      .stdout;
  }

  const server = createServer((request, response) => {
    const asked = decodeURIComponent(request.url.slice(1));
    const [, index] = /^-\/(\d+)\.tgz$/.exec(asked) ?? [];
    if (index !== undefined) return void tarball(index).pipe(response);
    const versions = installed.flatMap(({ manifest }, at) =>
      manifest.name === asked ? [[manifest.version, { ...manifest, dist: { tarball: `${url}/-/${at}.tgz` } }]] : [],
    );
    response.writeHead(versions.length > 0 ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify({ name: asked, versions: Object.fromEntries(versions) }));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  return { url, close: () => server.close() };
}
