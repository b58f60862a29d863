/*
 * A form is the fields of a new object, as Unity saves them. A line that ends in "# from 6000.2" or "# before 6000.2"
 * is written only by those versions, and so are the lines indented under it.
 */
import { ScenewardError } from "../../../../common/errors.ts";
import { type MapValue, parsePlainYaml, YamlSource } from "../../../../formats/yaml/index.ts";
import { needsUnity } from "../../../../scene/refusals.ts";
import type { UnityVersion } from "../project-settings.ts";

export interface Form {
  classId: number;
  fields: string;
  /** The first version whose files have not been seen to hold this form. */
  unknownFrom?: readonly [year: number, release: number];
  /** Files of Unity 2021.3 have been seen to hold it too. */
  isKnownIn2021?: boolean;
}

export function fieldsOfForm(typeName: string, form: Form, version: UnityVersion): MapValue {
  const { fields, unknownFrom, isKnownIn2021 } = form;
  const is2021 = isKnownIn2021 && version.isAtLeast(2021, 3) && !version.isAtLeast(2022);
  const is2022 = version.isAtLeast(2022, 3) && !version.isAtLeast(2023);
  const isUnity6 = version.isAtLeast(6000) && !version.isAtLeast(6000, 6);
  if (!(is2021 || is2022 || isUnity6) || (unknownFrom && version.isAtLeast(...unknownFrom))) {
    const why = `Sceneward doesn't know how this project's version of Unity saves a new ${typeName}.`;
    if (version.isAtLeast(2022, 3)) throw needsUnity(why);
    throw new ScenewardError("UNSUPPORTED", why, {
      next: "Ask the user to make it in Unity. Sceneward can't use an Editor older than 2022.3, but it can set the values afterwards.",
    });
  }
  const lines: string[] = [];
  let droppedIndent = Number.POSITIVE_INFINITY;
  for (const line of fields.trim().split("\n")) {
    const indent = line.search(/\S/);
    if (indent > droppedIndent) continue;
    const bounds = [...line.matchAll(/ # (from|before) (\d+)\.(\d+)/g)];
    const isWritten = bounds.every(
      ([, bound, year, release]) => version.isAtLeast(Number(year), Number(release)) === (bound === "from"),
    );
    droppedIndent = isWritten ? Number.POSITIVE_INFINITY : indent;
    if (isWritten) lines.push(line.replace(/ # .*/, ""));
  }
  return parsePlainYaml(new YamlSource(typeName, `${lines.join("\n")}\n`));
}

export const allLayers = 4294967295;

export function layerMask(name: string, bits = 0): string {
  return `${name}:\n  serializedVersion: 2\n  m_Bits: ${bits}`;
}

export const defaultResources = "0000000000000000e000000000000000";
export const builtInExtra = "0000000000000000f000000000000000";
