import { mkdir, writeFile } from "node:fs/promises";
import { dirname, relative, resolve } from "node:path";
import { type Command, Option } from "commander";
import { topFolderOf } from "../common/asset-path.ts";
import { escapeControls } from "../common/control-characters.ts";
import { messageOf, ScenewardError } from "../common/errors.ts";
import type { Tool } from "../engine/tool.ts";
import { print } from "./output.ts";

/** What `--format` and `--out` ask for. With no `format`, the answer is the tool's text. */
export interface Output {
  format?: NonNullable<Tool["formats"]>[string];
  out?: string;
}

export function addFormatFlags(command: Command, names: readonly string[]): void {
  command
    .addOption(new Option("--format <name>", "the form of the answer").choices(["text", ...names]))
    .option("--out <file>", "write the answer to this file instead of printing it");
}

export function outputOf(command: Command, { formats }: Pick<Tool, "formats">): Output {
  if (!formats) return {};
  const { format = "text", out, json } = command.optsWithGlobals<{ format?: string; out?: string; json?: boolean }>();
  if (json && format !== "text") throw new ScenewardError("INVALID_ARGUMENT", "Give --json or --format, not both.");
  return { format: formats[format], out };
}

/** A report passes no gate and can't be reverted, so it may not land among the project's own files. */
export function refuseProjectFile(out: string | undefined, root: string): void {
  const top = out === undefined ? undefined : topFolderOf(relative(root, resolve(out)));
  if (top === undefined) return;
  throw new ScenewardError("PATH_REFUSED", `--out names a file in ${top}, which holds the project's own files.`, {
    next: "Name a file outside Assets, Packages and ProjectSettings.",
  });
}

/** Prints a document, or writes it to the file that `--out` named. */
export async function emit(document: string, out: string | undefined): Promise<void> {
  if (out === undefined) return print(process.stdout.isTTY ? escapeControls(document) : document);
  try {
    await mkdir(dirname(resolve(out)), { recursive: true });
    await writeFile(out, `${document}\n`);
  } catch (error) {
    throw new ScenewardError("WRITE_FAILED", `${out} could not be written: ${messageOf(error)}`, {
      next: "Name another file with --out.",
    });
  }
}
