import { byText } from "../../../../common/asset-path.ts";
import type { ShaderProperties } from "../../../../formats/shaderlab.ts";
import { formatFloat } from "../../../../formats/yaml/floats.ts";
import { blockMap, flowMap, type ListValue, listValue, type Writable } from "../../../../formats/yaml/index.ts";
import { nullReference } from "../instances.ts";

/** The tables of a new material, by their keys in m_SavedProperties. */
export function tablesOf({ textures, integers, floats, colors }: ShaderProperties): Record<string, ListValue> {
  const noTexture = blockMap({
    m_Texture: nullReference,
    m_Scale: flowMap({ x: "1", y: "1" }),
    m_Offset: flowMap({ x: "0", y: "0" }),
  });
  function colorValue(parts: readonly number[]): Writable {
    const [r = "0", g = "0", b = "0", a = "1"] = parts.map(formatFloat);
    return flowMap({ r, g, b, a });
  }
  return {
    m_TexEnvs: tableOf(Object.fromEntries(textures.map((name) => [name, noTexture])), (value) => value),
    m_Ints: tableOf(integers, String),
    m_Floats: tableOf(floats, formatFloat),
    m_Colors: tableOf(colors, colorValue),
  };
}

function tableOf<Value>(values: Readonly<Record<string, Value>>, write: (value: Value) => Writable): ListValue {
  const sorted = Object.entries(values).sort(([a], [b]) => byText(a, b));
  return listValue(sorted.map(([name, value]) => blockMap({ [name]: write(value) })));
}
