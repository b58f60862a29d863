/* The head of a .shader file: the shader's name, and the properties that its materials store. */

/** By the table of a material that holds them, each with its default. A texture's default is not stored. */
export interface ShaderProperties {
  textures: readonly string[];
  integers: Readonly<Record<string, number>>;
  floats: Readonly<Record<string, number>>;
  /** Vectors are among them. */
  colors: Readonly<Record<string, readonly number[]>>;
  /** What it marks as [MainColor] and [MainTexture], by the older names that these stand in for. */
  main: Readonly<Record<string, string>>;
  hidden: readonly string[];
  /** Those from which a drawer or the shader's own Inspector may set keywords and passes. */
  switches: readonly string[];
}

const textOrComment = /"[^"\n]*"|\/\/.*|\/\*[\s\S]*?\*\//g;

/** `[Toggle] _Name ("Label", Range(0, 1)) = 0.5`, once its texts are emptied. */
const declaration =
  /\s*((?:\[[^\]]*\]\s*)*)(\w+)\s*\(\s*""\s*,\s*(\w+)\s*(?:\([^)]*\)\s*)?\)\s*=\s*(""\s*(?:\{[^}]*\})?|\([^)]*\)|[-+.\w]+)/y;

export function shaderNameIn(text: string): string | undefined {
  const code = text.replace(textOrComment, (found) => (found.startsWith('"') ? found : " "));
  return /\bShader\s*"([^"\n]*)"/i.exec(code)?.[1];
}

/** Undefined if the Properties block holds anything that is not understood. */
export function shaderPropertiesIn(text: string): ShaderProperties | undefined {
  const code = text.replace(textOrComment, (found) => (found.startsWith('"') ? '""' : " "));
  const textures: string[] = [];
  const [integers, floats]: [Record<string, number>, Record<string, number>] = [{}, {}];
  const colors: Record<string, number[]> = {};
  const main: Record<string, string> = {};
  const [hidden, switches]: [string[], string[]] = [[], []];
  const properties = { textures, integers, floats, colors, main, hidden, switches };
  const hasInspector = /\bCustomEditor/i.test(code);
  const start = /\bProperties\s*\{/i.exec(code);
  if (!start) return properties;
  let position = start.index + start[0].length;
  while (!code.slice(position).trimStart().startsWith("}")) {
    declaration.lastIndex = position;
    const [whole, attributes = "", name = "", type = "", value = ""] = declaration.exec(code) ?? [];
    if (whole === undefined) return undefined;
    position += whole.length;
    const has = (attribute: string): boolean => new RegExp(`\\[\\s*(${attribute})\\b`).test(attributes);
    if (has("MainColor")) main._Color ??= name;
    if (has("MainTexture")) main._MainTex ??= name;
    if (has("HideInInspector")) hidden.push(name);
    const isPlain = /^(Color|Vector|Range)$/i.test(type) || name === "_MainTex" || has("MainTexture");
    if (has("(Material)?(Toggle|ToggleOff|KeywordEnum)") || (hasInspector && !isPlain)) switches.push(name);
    const numbers = value.replace(/[()]/g, "").split(",").map(Number);
    const [first = 0, g = 0, b = 0, a = 1] = numbers;
    if (value.startsWith('""')) textures.push(name);
    else if (numbers.some(Number.isNaN)) return undefined;
    else if (/^(Color|Vector)$/i.test(type)) colors[name] = [first, g, b, a];
    // The older type Int is a float.
    else (/^Integer$/i.test(type) ? integers : floats)[name] = first;
  }
  return properties;
}
