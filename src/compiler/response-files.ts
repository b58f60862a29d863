import { readFileSync, statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readText } from "../common/decode-text.ts";
import { namesIn } from "../common/file-probes.ts";

/** How Unity last compiled one assembly. All paths are absolute. */
export interface RecordedAssembly {
  name: string;
  /** As they were written, without sources, references and whatever names an output. */
  options: string[];
  sources: string[];
  /** The names of the assemblies of the same build that it refers to. */
  dependencies: string[];
  libraries: string[];
  /** Other files that the compiler reads, such as analyzers. */
  inputs: string[];
  responseFile: string;
  output: string;
  referenceOutput: string;
}

const editorDag = /^[\da-f]+E(?:Dbg)?\.dag$/;
const outputOptions = /^(?:out|refout|pdb|doc|errorlog|generatedfilesout|touchedfiles|pathmap|shared)$/;
const inputOptions = /^(?:a|analyzer|additionalfile|analyzerconfig|ruleset)$/;

/** When it was last written or put in its place. Undefined if it is missing. */
export function changedAt(file: string): number | undefined {
  const stats = statSync(file, { throwIfNoEntry: false });
  return stats && Math.max(stats.mtimeMs, stats.ctimeMs);
}

/** The assemblies of the Editor's last build, by name. Those of deleted assembly definitions are still among them. */
export function readLastBuild(root: string): Map<string, RecordedAssembly> {
  const folder = lastDag(root);
  const files = folder === undefined ? [] : namesIn(folder).map((name) => join(folder, name));
  const assemblies = files.filter((file) => file.endsWith(".rsp")).flatMap((file) => readAssembly(root, file) ?? []);
  return new Map(assemblies.map((assembly) => [assembly.name, assembly]));
}

/** The build graph that Bee's log names. After a player's build the log names that, and then the newest is taken. */
function lastDag(root: string): string | undefined {
  const bee = join(root, "Library", "Bee");
  const dags = namesIn(join(bee, "artifacts"))
    .filter((name) => editorDag.test(name))
    .map((name) => join(bee, "artifacts", name));
  if (dags.length < 2) return dags[0];
  const log = join(bee, "tundra.log.json");
  const logged = changedAt(log) && /"dagFile":\s*"[^"]*?(\w+\.dag)"/.exec(readFileSync(log, "utf8"))?.[1];
  const newest = (dag: string): number => Math.max(0, ...namesIn(dag).map((name) => changedAt(join(dag, name)) ?? 0));
  return dags.find((dag) => basename(dag) === logged) ?? dags.sort((a, b) => newest(b) - newest(a))[0];
}

function argumentsOf(text: string): string[] {
  return text
    .split(/\r?\n/)
    .filter((line) => !line.trimStart().startsWith("#"))
    .flatMap((line) => line.match(/(?:"[^"]*"|[^\s"])+/g) ?? []);
}

function readAssembly(root: string, responseFile: string): RecordedAssembly | undefined {
  const [folder, name] = [dirname(responseFile), basename(responseFile, ".rsp")];
  const pathOf = (text: string): string => resolve(root, text.replaceAll('"', "").replaceAll("\\", "/"));
  const assembly: RecordedAssembly = {
    ...{ name, options: [], sources: [], dependencies: [], libraries: [], inputs: [], responseFile },
    output: "",
    referenceOutput: join(folder, `${name}.ref.dll`),
  };
  for (const argument of argumentsOf(readText(responseFile))) {
    const [, key, value = ""] = /^[-/]([a-z\d]+)[+-]?(?::(.*))?$/i.exec(argument) ?? [];
    const option = key?.toLowerCase();
    if (option === undefined) assembly.sources.push(pathOf(argument));
    else if (option === "out") assembly.output = pathOf(value);
    // A reference with an alias or several files, as a csc.rsp may give, is kept as a plain option.
    else if ((option === "r" || option === "reference") && /^"[^"]*"$|^[^=,;]*$/.test(value)) {
      const file = pathOf(value);
      if (dirname(file) === folder) assembly.dependencies.push(basename(file).replace(/(\.ref)?\.dll$/, ""));
      else assembly.libraries.push(file);
    } else if (!outputOptions.test(option)) {
      assembly.options.push(argument);
      if (inputOptions.test(option)) assembly.inputs.push(pathOf(value));
    }
  }
  // Bee keeps the response files of other tools here too.
  return basename(assembly.output) === `${name}.dll` ? assembly : undefined;
}
