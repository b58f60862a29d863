/* What Unity's GameObject > UI menu makes. Both back ends build these descriptions, so neither knows any control. */
import { type GivenField, givenKinds, parseFields } from "./given-value.ts";
import { parseObjectRef } from "./object-ref.ts";
import { parsePropertyPath } from "./property-path.ts";
import type { GivenComponent, NewPart, NewUi, UiKind } from "./scene-edit.ts";

type Values = Record<string, unknown>;
type Pair = readonly [number, number];

interface PartSketch {
  name: string;
  /** The name of an earlier part. By default it is the first. */
  parent?: string;
  /** By type, in the order in which they are added. */
  components: Record<string, Values>;
  /** Fields of the last component that refer to another one, as `Part::Type`. */
  links?: Record<string, string>;
}

const middle: Pair = [0.5, 0.5];
const textGrey = 50 / 255;

function rect(min: Pair, max: Pair, size: Pair, position: Pair = [0, 0]): Record<string, Values> {
  return { RectTransform: { m_AnchorMin: min, m_AnchorMax: max, m_AnchoredPosition: position, m_SizeDelta: size } };
}

const centred = (size: Pair): Record<string, Values> => rect(middle, middle, size);
const stretched = (size: Pair = [0, 0], position?: Pair): Record<string, Values> =>
  rect([0, 0], [1, 1], size, position);

/** A Slider sets these anchors by its value, and Unity saves them as 0. */
const drivenBySlider = (size: Pair): Record<string, Values> => rect([0, 0], [0, 0], size);

function image(sprite?: string, more: Values = {}): Record<string, Values> {
  return { CanvasRenderer: {}, Image: { m_Sprite: sprite && `built-in::${sprite}`, ...more } };
}

const sliced = (sprite: string, more: Values = {}): Record<string, Values> => image(sprite, { m_Type: 1, ...more });

/** The font is named because a Text that is added in play mode gets none. */
function label(text: string, font: Values = {}, alpha = 1): Record<string, Values> {
  const m_FontData = { m_Font: "built-in::LegacyRuntime", ...font };
  return { CanvasRenderer: {}, Text: { m_Text: text, m_Color: [textGrey, textGrey, textGrey, alpha], m_FontData } };
}

const sketches: Record<UiKind, (text: string | undefined) => PartSketch[]> = {
  Canvas: () => [
    {
      name: "Canvas",
      components: { ...stretched(), Canvas: { m_RenderMode: 0 }, CanvasScaler: {}, GraphicRaycaster: {} },
    },
  ],
  Panel: () => [
    { name: "Panel", components: { ...stretched(), ...sliced("Background", { m_Color: [1, 1, 1, 0.392] }) } },
  ],
  Image: () => [{ name: "Image", components: { ...centred([100, 100]), ...image() } }],
  Text: (text = "New Text") => [{ name: "Text (Legacy)", components: { ...centred([160, 30]), ...label(text) } }],
  Button: (text = "Button") => [
    {
      name: "Button (Legacy)",
      components: { ...centred([160, 30]), ...sliced("UISprite"), Button: {} },
      links: { m_TargetGraphic: "Button (Legacy)::Image" },
    },
    { name: "Text (Legacy)", components: { ...stretched(), ...label(text, { m_Alignment: 4 }) } },
  ],
  Toggle: (text = "Toggle") => [
    {
      name: "Toggle",
      components: { ...centred([160, 20]), Toggle: { m_IsOn: true } },
      links: { m_TargetGraphic: "Background::Image", graphic: "Checkmark::Image" },
    },
    { name: "Background", components: { ...rect([0, 1], [0, 1], [20, 20], [10, -10]), ...sliced("UISprite") } },
    { name: "Checkmark", parent: "Background", components: { ...centred([20, 20]), ...image("Checkmark") } },
    { name: "Label", components: { ...stretched([-28, -3], [9, -0.5]), ...label(text) } },
  ],
  Slider: () => [
    {
      name: "Slider",
      components: { ...centred([160, 20]), Slider: {} },
      links: {
        m_TargetGraphic: "Handle::Image",
        m_FillRect: "Fill::RectTransform",
        m_HandleRect: "Handle::RectTransform",
      },
    },
    { name: "Background", components: { ...rect([0, 0.25], [1, 0.75], [0, 0]), ...sliced("Background") } },
    { name: "Fill Area", components: rect([0, 0.25], [1, 0.75], [-20, 0], [-5, 0]) },
    { name: "Fill", parent: "Fill Area", components: { ...drivenBySlider([10, 0]), ...sliced("UISprite") } },
    { name: "Handle Slide Area", components: stretched([-20, 0]) },
    { name: "Handle", parent: "Handle Slide Area", components: { ...drivenBySlider([20, 0]), ...image("Knob") } },
  ],
  InputField: (text = "Enter text...") => [
    {
      name: "InputField (Legacy)",
      components: { ...centred([160, 30]), ...sliced("InputFieldBackground"), InputField: {} },
      links: {
        m_TargetGraphic: "InputField (Legacy)::Image",
        m_TextComponent: "Text (Legacy)::Text",
        m_Placeholder: "Placeholder::Text",
      },
    },
    {
      name: "Placeholder",
      components: { ...stretched([-20, -13], [0, -0.5]), ...label(text, { m_FontStyle: 2 }, 0.5) },
    },
    {
      name: "Text (Legacy)",
      components: { ...stretched([-20, -13], [0, -0.5]), ...label("", { m_RichText: false, m_HorizontalOverflow: 1 }) },
    },
  ],
};

/** A project may have a class of its own that is called Button or Text, so the descriptions use full names. */
function fullNameOf(type: string): string {
  if (/^(RectTransform|Canvas|CanvasRenderer)$/.test(type)) return `UnityEngine.${type}`;
  if (type === "InputSystemUIInputModule") return `UnityEngine.InputSystem.UI.${type}`;
  return `UnityEngine.${/^(EventSystem|StandaloneInputModule)$/.test(type) ? "EventSystems" : "UI"}.${type}`;
}

function partsOf(sketch: readonly PartSketch[]): NewPart[] {
  const indexOf = (name: string | undefined): number => sketch.findIndex((part) => part.name === name);
  function link([key, text]: [string, string]): GivenField {
    const { text: name, part } = parseObjectRef(text);
    const reference = { text: name, part, newPart: indexOf(name) };
    return { key, path: parsePropertyPath(key), value: { kind: givenKinds.text, text, reference } };
  }
  return sketch.map(({ name, parent, components, links = {} }) => ({
    name,
    parent: parent === undefined ? 0 : indexOf(parent),
    components: Object.entries(components).map(
      ([type, values], index, all): GivenComponent => ({
        type: fullNameOf(type),
        values: [...parseFields(values), ...(index === all.length - 1 ? Object.entries(links).map(link) : [])],
      }),
    ),
  }));
}

export interface UiChoices {
  text?: string;
  /** Its x and y are the anchored position, as in the Inspector. */
  position?: number[];
  usesInputSystem: boolean;
}

export function describeUi(kind: UiKind, { text, position, usesInputSystem }: UiChoices): NewUi {
  const sketch = sketches[kind](text);
  if (position) Object.assign(sketch[0]?.components.RectTransform ?? {}, { m_AnchoredPosition: position.slice(0, 2) });
  const inputModule = usesInputSystem ? "InputSystemUIInputModule" : "StandaloneInputModule";
  return {
    parts: partsOf(sketch),
    canvas: kind === "Canvas" ? [] : partsOf(sketches.Canvas(undefined)),
    eventSystem: partsOf([{ name: "EventSystem", components: { EventSystem: {}, [inputModule]: {} } }]),
  };
}
