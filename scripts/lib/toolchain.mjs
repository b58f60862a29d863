// Runs before `npm ci`, so it may import only Node's built-ins.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, dirname, join } from "node:path";

const isWindows = process.platform === "win32";
const programFiles = process.env.ProgramFiles ?? "C:\\Program Files";

function outputOf(command, args) {
  const { status, stdout } = spawnSync(command, args, { encoding: "utf8", stdio: ["ignore", "pipe", "ignore"] });
  return status === 0 ? stdout : "";
}

// Each `inspect` says what a program offers, or nothing if it is too old or incomplete.
const tools = {
  dotnet: {
    title: "the .NET SDK 8 or newer",
    places: () => [
      process.env.DOTNET_ROOT,
      ...(isWindows
        ? [join(programFiles, "dotnet")]
        : ["/usr/share/dotnet", "/usr/lib/dotnet", "/usr/local/share/dotnet"]),
      join(homedir(), ".dotnet"),
    ],
    inspect(program) {
      // Oldest first, as "10.0.100 [/usr/share/dotnet/sdk]".
      const newest = [...outputOf(program, ["--list-sdks"]).matchAll(/^((\d+)\S*) \[(.+)\]/gm)].at(-1);
      if (!newest || Number(newest[2]) < 8) return undefined;
      return { sdk: join(newest[3], newest[1]), root: dirname(newest[3]) };
    },
    conda: "dotnet-sdk>=8",
    advice: {
      linux: "Ubuntu: sudo apt-get install dotnet-sdk-8.0; Fedora: sudo dnf install dotnet-sdk-8.0; Debian has none",
      darwin: "brew install --cask dotnet-sdk",
      win32: "winget install Microsoft.DotNet.SDK.10",
    },
  },
  mono: {
    title: "Mono with its class libraries",
    places: () =>
      isWindows
        ? [join(programFiles, "Mono", "bin")]
        : ["/Library/Frameworks/Mono.framework/Versions/Current/bin", "/opt/homebrew/bin"],
    inspect(program) {
      const libraries = join(realpathSync(program), "..", "..", "lib", "mono", "4.5");
      // Debian's mono-runtime alone has mscorlib.dll, but not the facades.
      return existsSync(join(libraries, "Facades", "netstandard.dll")) ? { libraries } : undefined;
    },
    apt: "mono-devel",
    conda: "mono",
    advice: {
      linux: "Debian, Ubuntu: sudo apt-get install mono-devel; Fedora: sudo dnf install mono-devel",
      darwin: "brew install mono",
      win32: "winget install Mono.Mono",
    },
  },
  protoc: {
    title: "protoc 3.21 or newer",
    places: () => (isWindows ? [] : ["/opt/homebrew/bin"]),
    inspect(program) {
      // After 3.21 the versions go on as 22.0.
      const [, major, minor] = outputOf(program, ["--version"]).match(/(\d+)\.(\d+)/) ?? [];
      return Number(major) > 3 || (major === "3" && Number(minor) >= 21) ? {} : undefined;
    },
    apt: "protobuf-compiler",
    conda: "libprotobuf>=3.21",
    advice: {
      linux: "Debian 12, Ubuntu 24.04 and later: sudo apt-get install protobuf-compiler",
      darwin: "brew install protobuf",
      win32: "winget install Google.Protobuf",
    },
  },
  chromium: {
    title: "Chromium",
    // Without it, `npm test` skips the tests of the review page.
    optional: true,
    places: () => [],
    inspect: (program) => (outputOf(program, ["--version"]) ? {} : undefined),
    apt: "chromium",
    advice: {
      linux: "Debian: sudo apt-get install chromium; or name a browser in SCENEWARD_CHROMIUM",
      darwin: "name Chrome's program in SCENEWARD_CHROMIUM",
      win32: "name chrome.exe or msedge.exe in SCENEWARD_CHROMIUM",
    },
  },
};

function condaPrefix(name) {
  const cache = process.env.XDG_CACHE_HOME || (isWindows && process.env.LOCALAPPDATA) || join(homedir(), ".cache");
  return join(cache, "sceneward", "toolchain", name);
}

function programsIn(folders, name) {
  return folders
    .filter(Boolean)
    .map((folder) => join(folder, isWindows ? `${name}.exe` : name))
    .filter(existsSync);
}

const onPath = (name) => programsIn((process.env.PATH ?? "").split(delimiter), name);

/** Like `ensureToolchain` for one tool, but it installs nothing, and gives undefined if there is none. */
export function find(name) {
  const inConda = ["bin", "lib/dotnet", "Library/bin", "dotnet"].map((folder) => join(condaPrefix(name), folder));
  for (const program of [...onPath(name), ...programsIn([...tools[name].places(), ...inConda], name)]) {
    const details = tools[name].inspect(program);
    if (details) return { program, ...details };
  }
  return undefined;
}

function run(command, args) {
  console.error(`> ${[command, ...args].join(" ")}`);
  return spawnSync(command, args, { stdio: ["ignore", 2, 2] }).status === 0;
}

function installWithApt(names) {
  const packages = names.flatMap((name) => tools[name].apt ?? []);
  if (packages.length === 0 || onPath("apt-get").length === 0) return;
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && spawnSync("sudo", ["-n", "true"]).status !== 0) return;
  const [command, ...prefix] = [...(isRoot ? [] : ["sudo", "-n"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"];
  // One unreachable source fails the update, though the lists that we need may be there.
  run(command, [...prefix, "update", "-q"]);
  run(command, [...prefix, "install", "-q", "-y", "--no-install-recommends", ...packages]);
}

function installWithConda(names) {
  const [conda] = ["micromamba", "mamba", "conda"].flatMap(onPath);
  if (!conda) return;
  for (const name of names.filter((name) => tools[name].conda)) {
    run(conda, [
      "create",
      "-y",
      "-q",
      "-p",
      condaPrefix(name),
      "--override-channels",
      "-c",
      "conda-forge",
      tools[name].conda,
    ]);
  }
}

function missingToolsError(names) {
  const platform = ["darwin", "win32"].includes(process.platform) ? process.platform : "linux";
  return new Error(
    [
      "These are needed, and could not be installed automatically:",
      ...names.map((name) => `- ${tools[name].title} (${tools[name].advice[platform]})`),
      "Install them, or put micromamba, mamba or conda on PATH to have them taken from conda-forge, and run this again.",
    ].join("\n"),
  );
}

function expose(name, { program, root }) {
  const [first] = onPath(name);
  // A folder goes first only to get ahead of an unusable copy, since it may hold other programs too.
  if (first !== program) {
    const folders = first ? [dirname(program), process.env.PATH] : [process.env.PATH, dirname(program)];
    process.env.PATH = folders.filter(Boolean).join(delimiter);
  }
  if (root) process.env.DOTNET_ROOT = root;
}

const found = {};

/**
 * Finds or installs the named tools, and puts them on this process's PATH. Progress goes to standard error.
 * Returns each tool's `program`, with `sdk` and `root` for dotnet and `libraries` for mono.
 */
export function ensureToolchain(names = Object.keys(tools).filter((name) => !tools[name].optional)) {
  const unknown = names.find((name) => !Object.hasOwn(tools, name));
  if (unknown) throw new Error(`Unknown tool "${unknown}". The tools are ${Object.keys(tools).join(", ")}.`);
  const stillMissing = () => {
    for (const name of names) found[name] ??= find(name);
    return names.filter((name) => !found[name]);
  };
  let missing = stillMissing();
  for (const install of [installWithApt, installWithConda]) {
    if (missing.length === 0) break;
    install(missing);
    missing = stillMissing();
  }
  if (missing.length > 0) throw missingToolsError(missing);
  for (const name of names) expose(name, found[name]);
  return Object.fromEntries(names.map((name) => [name, found[name]]));
}
