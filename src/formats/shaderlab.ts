/* The head of a .shader file: the shader's name, and the properties that its materials store. */

/** By the table of a material that holds them, each with its default. A texture's default is not stored. */
export interface ShaderProperties {
  textures: readonly string[];
  integers: Readonly<Record<string, number>>;
  floats: Readonly<Record<string, number>>;
  /** Vectors are among them. */
  colors: Readonly<Record<string, readonly number[]>>;
}

const textOrComment = /"[^"\n]*"|\/\/.*|\/\*[\s\S]*?\*\//g;

/** `[Toggle] _Name ("Label", Range(0, 1)) = 0.5`, once its texts are emptied. */
const declaration =
  /\s*(?:\[[^\]]*\]\s*)*(\w+)\s*\(\s*""\s*,\s*(\w+)\s*(?:\([^)]*\)\s*)?\)\s*=\s*(""\s*(?:\{[^}]*\})?|\([^)]*\)|[-+.\w]+)/y;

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
  const start = /\bProperties\s*\{/i.exec(code);
  if (!start) return { textures, integers, floats, colors };
  let position = start.index + start[0].length;
  while (!code.slice(position).trimStart().startsWith("}")) {
    declaration.lastIndex = position;
    const [whole, name = "", type = "", value = ""] = declaration.exec(code) ?? [];
    if (whole === undefined) return undefined;
    position += whole.length;
    const numbers = value.replace(/[()]/g, "").split(",").map(Number);
    const [first = 0, g = 0, b = 0, a = 1] = numbers;
    if (value.startsWith('""')) textures.push(name);
    else if (numbers.some(Number.isNaN)) return undefined;
    else if (/^(Color|Vector)$/i.test(type)) colors[name] = [first, g, b, a];
    // The older type Int is a float.
    else (/^Integer$/i.test(type) ? integers : floats)[name] = first;
  }
  return { textures, integers, floats, colors };
}
