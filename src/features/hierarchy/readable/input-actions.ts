import * as z from "zod";
import { parseJson } from "../../../common/json.ts";
import { showName } from "../../../common/show-name.ts";
import { oneLine } from "../../../common/text-budget.ts";

const words = z.string().catch("");
const flag = z.boolean().catch(false);
const tuning = { interactions: words, processors: words };
const action = z.object({ name: words, id: words, type: words, expectedControlType: words, ...tuning });
const binding = z.object({
  name: words,
  path: words,
  action: words,
  groups: words,
  isComposite: flag,
  isPartOfComposite: flag,
  ...tuning,
});
const inputActions = z.object({
  maps: z.array(
    z.object({ name: words, actions: z.array(action).default([]), bindings: z.array(binding).default([]) }),
  ),
  controlSchemes: z
    .array(z.object({ name: words, devices: z.array(z.object({ devicePath: words })).default([]) }))
    .default([]),
});

type Binding = z.infer<typeof binding>;

/** An `.inputactions` file as its maps, actions and bindings. Undefined when it is not such JSON. */
export function inputActionLines(json: string): string[] | undefined {
  const asset = inputActions.safeParse(parseJson(json)).data;
  if (!asset) return undefined;
  const schemes = asset.controlSchemes.map(
    ({ name, devices }) => `${showName(name)} (${devices.map(({ devicePath }) => devicePath).join(" ")})`,
  );
  const maps = asset.maps.flatMap(({ name, actions, bindings }) => [
    `Map ${showName(name)}`,
    ...actions.map((one) => {
      // A binding names its action by name, by map and name, or by id.
      const names = [one.name, `${name}/${one.name}`, one.id, `{${one.id}}`].map((text) => text.toLowerCase());
      const own = withParts(bindings).filter(([first]) => names.includes(first.action.toLowerCase()));
      const kind = notes(
        one.type,
        one.expectedControlType !== one.type ? one.expectedControlType : "",
        one.interactions,
        one.processors,
      );
      return `  ${oneLine(`${showName(one.name)}${kind}: ${own.map(bindingText).join("; ") || "no bindings"}`, 1000)}`;
    }),
  ]);
  return [...(schemes.length > 0 ? [oneLine(`Control schemes: ${schemes.join(", ")}`, 1000)] : []), ...maps];
}

/** The parts of a composite, such as the four keys of WASD, follow it in the list. */
function withParts(bindings: readonly Binding[]): [Binding, ...Binding[]][] {
  const groups: [Binding, ...Binding[]][] = [];
  for (const one of bindings) {
    const last = groups.at(-1);
    if (one.isPartOfComposite && last?.[0].isComposite) last.push(one);
    else groups.push([one]);
  }
  return groups;
}

function bindingText([first, ...parts]: [Binding, ...Binding[]]): string {
  const schemes = new Set([first, ...parts].flatMap(({ groups }) => groups.split(";").filter(Boolean)));
  const keys = parts.map(({ name, path, processors }) => `${name} ${path}${notes(processors)}`).join(", ");
  return `${first.path || "unset"}${keys && ` [${keys}]`}${notes(...schemes, first.interactions, first.processors)}`;
}

function notes(...texts: string[]): string {
  const present = texts.filter(Boolean);
  return present.length > 0 ? ` (${present.join(", ")})` : "";
}
