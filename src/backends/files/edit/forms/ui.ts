/* The scripts of uGUI that Unity's menu uses. Their source may not be on disk, and would not show what Reset sets. */
import { allLayers, defaultResources, type Form, layerMask } from "./form.ts";

export interface ScriptForm extends Form {
  /** What [RequireComponent] asks for. */
  requires: readonly string[];
  /** An object may have only one component of this class. */
  onlyOne?: string;
}

function script(guid: string, rules: Omit<ScriptForm, keyof Form>, fields: string): ScriptForm {
  const start = `m_Enabled: 1
m_EditorHideFlags: 0
m_Script: {fileID: 11500000, guid: ${guid}, type: 3}
m_Name:
m_EditorClassIdentifier:`;
  return { classId: 114, fields: `${start}\n${fields.trim()}`, ...rules };
}

function event(name: string): string {
  return `${name}:\n  m_PersistentCalls:\n    m_Calls: []`;
}

const graphicRules = { requires: ["RectTransform", "CanvasRenderer"], onlyOne: "Graphic" };
const graphic = `
m_Material: {fileID: 0}
m_Color: {r: 1, g: 1, b: 1, a: 1}
m_RaycastTarget: 1
m_RaycastPadding: {x: 0, y: 0, z: 0, w: 0}
m_Maskable: 1
${event("m_OnCullStateChanged")}`;

const selectable = `
m_Navigation:
  m_Mode: 3
  m_WrapAround: 0
  m_SelectOnUp: {fileID: 0}
  m_SelectOnDown: {fileID: 0}
  m_SelectOnLeft: {fileID: 0}
  m_SelectOnRight: {fileID: 0}
m_Transition: 1
m_Colors:
  m_NormalColor: {r: 1, g: 1, b: 1, a: 1}
  m_HighlightedColor: {r: 0.9607843, g: 0.9607843, b: 0.9607843, a: 1}
  m_PressedColor: {r: 0.78431374, g: 0.78431374, b: 0.78431374, a: 1}
  m_SelectedColor: {r: 0.9607843, g: 0.9607843, b: 0.9607843, a: 1}
  m_DisabledColor: {r: 0.78431374, g: 0.78431374, b: 0.78431374, a: 0.5019608}
  m_ColorMultiplier: 1
  m_FadeDuration: 0.1
m_SpriteState:
  m_HighlightedSprite: {fileID: 0}
  m_PressedSprite: {fileID: 0}
  m_SelectedSprite: {fileID: 0}
  m_DisabledSprite: {fileID: 0}
m_AnimationTriggers:
  m_NormalTrigger: Normal
  m_HighlightedTrigger: Highlighted
  m_PressedTrigger: Pressed
  m_SelectedTrigger: Selected
  m_DisabledTrigger: Disabled
m_Interactable: 1
m_TargetGraphic: {fileID: 0}`;

const forms: Record<string, ScriptForm> = {
  "UnityEngine.UI.CanvasScaler": script(
    "0cd44c1031e13a943bb63640046fad76",
    { requires: ["Canvas"], onlyOne: "CanvasScaler" },
    `
m_UiScaleMode: 0
m_ReferencePixelsPerUnit: 100
m_ScaleFactor: 1
m_ReferenceResolution: {x: 800, y: 600}
m_ScreenMatchMode: 0
m_MatchWidthOrHeight: 0
m_PhysicalUnit: 3
m_FallbackScreenDPI: 96
m_DefaultSpriteDPI: 96
m_DynamicPixelsPerUnit: 1
m_PresetInfoIsWorld: 0`,
  ),
  "UnityEngine.UI.GraphicRaycaster": script(
    "dc42784cf147c0c48a680349fa168899",
    { requires: ["Canvas"] },
    `m_IgnoreReversedGraphics: 1\nm_BlockingObjects: 0\n${layerMask("m_BlockingMask", allLayers)}`,
  ),
  "UnityEngine.UI.Image": script(
    "fe87c0e1cc204ed48ad3b37840f39efc",
    graphicRules,
    `${graphic}
m_Sprite: {fileID: 0}
m_Type: 0
m_PreserveAspect: 0
m_FillCenter: 1
m_FillMethod: 4
m_FillAmount: 1
m_FillClockwise: 1
m_FillOrigin: 0
m_UseSpriteMesh: 0
m_PixelsPerUnitMultiplier: 1`,
  ),
  "UnityEngine.UI.Text": script(
    "5f7201a12d95ffc409449d95f23cf332",
    graphicRules,
    `${graphic}
m_FontData:
  m_Font: {fileID: 10102, guid: ${defaultResources}, type: 0}
  m_FontSize: 14
  m_FontStyle: 0
  m_BestFit: 0
  m_MinSize: 10
  m_MaxSize: 40
  m_Alignment: 0
  m_AlignByGeometry: 0
  m_RichText: 1
  m_HorizontalOverflow: 0
  m_VerticalOverflow: 0
  m_LineSpacing: 1
m_Text:`,
  ),
  "UnityEngine.UI.Button": script(
    "4e29b1a8efbd4b44bb3f3716e73f07ff",
    { requires: [], onlyOne: "Selectable" },
    `${selectable}\n${event("m_OnClick")}`,
  ),
  "UnityEngine.UI.Toggle": script(
    "9085046f02f69544eb97fd06b6048fe2",
    { requires: ["RectTransform"], onlyOne: "Selectable" },
    `${selectable}
toggleTransition: 1
graphic: {fileID: 0}
m_Group: {fileID: 0}
${event("onValueChanged")}
m_IsOn: 0`,
  ),
  "UnityEngine.UI.Slider": script(
    "67db9e8f0e2ae9c40bc1e2b64352a6b4",
    { requires: ["RectTransform"], onlyOne: "Selectable" },
    `${selectable}
m_FillRect: {fileID: 0}
m_HandleRect: {fileID: 0}
m_Direction: 0
m_MinValue: 0
m_MaxValue: 1
m_WholeNumbers: 0
m_Value: 0
${event("m_OnValueChanged")}`,
  ),
  "UnityEngine.UI.InputField": script(
    "d199490a83bb2b844b9695cbf13b01ef",
    { requires: [], onlyOne: "Selectable" },
    `${selectable}
m_TextComponent: {fileID: 0}
m_Placeholder: {fileID: 0}
m_ContentType: 0
m_InputType: 0
m_AsteriskChar: 42
m_KeyboardType: 0
m_LineType: 0
m_HideMobileInput: 0
m_CharacterValidation: 0
m_CharacterLimit: 0
${event("m_OnSubmit")}
${event("m_OnDidEndEdit")}
${event("m_OnValueChanged")}
m_CaretColor: {r: 0.19607843, g: 0.19607843, b: 0.19607843, a: 1}
m_CustomCaretColor: 0
m_SelectionColor: {r: 0.65882355, g: 0.80784315, b: 1, a: 0.7529412}
m_Text:
m_CaretBlinkRate: 0.85
m_CaretWidth: 1
m_ReadOnly: 0
m_ShouldActivateOnSelect: 1`,
  ),
  "UnityEngine.EventSystems.EventSystem": script(
    "76c392e42b5098c458856cdf6ecaaaa1",
    { requires: [], onlyOne: "EventSystem" },
    "m_FirstSelected: {fileID: 0}\nm_sendNavigationEvents: 1\nm_DragThreshold: 10",
  ),
  "UnityEngine.EventSystems.StandaloneInputModule": script(
    "4f231c4fb786f3946a6b90b886c48677",
    { requires: ["EventSystem"] },
    `
m_SendPointerHoverToParent: 1
m_HorizontalAxis: Horizontal
m_VerticalAxis: Vertical
m_SubmitButton: Submit
m_CancelButton: Cancel
m_InputActionsPerSecond: 10
m_RepeatDelay: 0.5
m_ForceModuleActive: 0`,
  ),
  // The fileIDs of the default actions differ between the package's versions. A module with none takes them itself.
  "UnityEngine.InputSystem.UI.InputSystemUIInputModule": script(
    "01614664b831546d2ae94a42149d80ac",
    { requires: ["EventSystem"] },
    `
m_SendPointerHoverToParent: 1
m_MoveRepeatDelay: 0.5
m_MoveRepeatRate: 0.1
m_XRTrackingOrigin: {fileID: 0}
m_ActionsAsset: {fileID: 0}
m_PointAction: {fileID: 0}
m_MoveAction: {fileID: 0}
m_SubmitAction: {fileID: 0}
m_CancelAction: {fileID: 0}
m_LeftClickAction: {fileID: 0}
m_MiddleClickAction: {fileID: 0}
m_RightClickAction: {fileID: 0}
m_ScrollWheelAction: {fileID: 0}
m_TrackedDevicePositionAction: {fileID: 0}
m_TrackedDeviceOrientationAction: {fileID: 0}
m_DeselectOnBackgroundClick: 1
m_PointerBehavior: 0
m_CursorLockBehavior: 0`,
  ),
};

/** By the class's full name. */
export const uiScriptForms: ReadonlyMap<string, ScriptForm> = new Map(Object.entries(forms));
