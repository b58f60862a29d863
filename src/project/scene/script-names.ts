import { extensionOf, isBuiltInGuid, stemOf } from "../../common/asset-path.ts";
import type { Reference, UnityDocument } from "../../formats/yaml/index.ts";
import { missingScript } from "../../scene/scene-listing.ts";
import type { AssetCatalog } from "../asset-catalog.ts";
import { byFileId, dllScripts, type ScriptsByFileId } from "./dll-scripts.ts";

/** Unity UI and TextMesh Pro are in most projects, but are not on disk until Unity has opened the project. */
const wellKnown = new Map([
  ["86710e43de46f6f4bac7c8e50813a599", "AspectRatioFitter"],
  ["4e29b1a8efbd4b44bb3f3716e73f07ff", "Button"],
  ["0cd44c1031e13a943bb63640046fad76", "CanvasScaler"],
  ["3245ec927659c4140ac4f8d17403cc18", "ContentSizeFitter"],
  ["0d0b652f32a2cc243917e4028fa0f046", "Dropdown"],
  ["76c392e42b5098c458856cdf6ecaaaa1", "EventSystem"],
  ["d0b148fe25e99eb48b9724523833bab1", "EventTrigger"],
  ["dc42784cf147c0c48a680349fa168899", "GraphicRaycaster"],
  ["8a8695521f0d02e499659fee002a26c2", "GridLayoutGroup"],
  ["30649d3a9faa99c48a7b1166b86bf2a0", "HorizontalLayoutGroup"],
  ["fe87c0e1cc204ed48ad3b37840f39efc", "Image"],
  ["01614664b831546d2ae94a42149d80ac", "InputSystemUIInputModule"],
  ["d199490a83bb2b844b9695cbf13b01ef", "InputField"],
  ["306cc8c2b49d7114eaa3623786fc2126", "LayoutElement"],
  ["31a19414c41e5ae4aae2af33fee712f6", "Mask"],
  ["e19747de3f5aca642ab2be37e372fb86", "Outline"],
  ["c49b4cc203aa6414fae5c798d1d0e7d6", "PhysicsRaycaster"],
  ["1344c3c82d62a2a41a3576d8abb8e3ea", "RawImage"],
  ["3312d7739989d2b4e91e6319e9a96d76", "RectMask2D"],
  ["1aa08ab6e0800fa44ae55d278d1423e3", "ScrollRect"],
  ["2a4db7a114972834c8e4117be1d82ba3", "Scrollbar"],
  ["cfabb0440166ab443bba8876756fdfa9", "Shadow"],
  ["67db9e8f0e2ae9c40bc1e2b64352a6b4", "Slider"],
  ["4f231c4fb786f3946a6b90b886c48677", "StandaloneInputModule"],
  ["7b743370ac3e4ec2a1668f5455a8ef8a", "TMP_Dropdown"],
  ["2da0c512f12947e489f739169773d7ca", "TMP_InputField"],
  ["5f7201a12d95ffc409449d95f23cf332", "Text"],
  ["9541d86e2fd84c1d9990edf0852d74ab", "TextMeshPro"],
  ["f4688fdb7df04437aeb418b961361dc5", "TextMeshProUGUI"],
  ["9085046f02f69544eb97fd06b6048fe2", "Toggle"],
  ["2fafe2cfe61f6974895a912c3755e8f1", "ToggleGroup"],
  ["59f8146938fff824cb5fd77236b75775", "VerticalLayoutGroup"],
]);

/** Classes that are part of the engine but are saved as scripts, by their fileID among the built-in resources. */
const builtIn = new Map([
  ["12001", "GUISkin"],
  ["13312", "Tile"],
  ["19101", "PanelSettings"],
  ["19102", "UIDocument"],
]);

/** Before Unity 2019.2, Unity UI was a DLL in the Editor's own folder, under one of these GUIDs. */
const oldUiDlls = ["f70555f144d8491a825f0804e09c671c", "f5f67c52d1564df4a8936ccd202a3bd8"];
let oldUiScripts: ScriptsByFileId | undefined;

/** A script's class has its file's name. Where there is no such file, the name says what is known. */
export function scriptName(catalog: AssetCatalog, script: Reference, document?: UnityDocument): string {
  const { guid, fileId } = script;
  // Unity saves a class that has no file of its own name with no script, and finds it again by the recorded name.
  if (!guid) return recordedClass(document) ?? missingScript;
  const path = catalog.pathOf(guid);
  if (path && extensionOf(path) !== ".dll") return stemOf(path);
  if (path) {
    const scripts = dllScripts(catalog, path);
    if (scripts) return scripts.get(fileId)?.name ?? missingScript;
    return recordedClass(document) ?? `script:${stemOf(path)}.dll`;
  }
  const known = unitysOwnScript(guid, fileId) ?? recordedClass(document);
  if (known) return known;
  if (isBuiltInGuid(guid)) return `script:built-in-${fileId}`;
  return catalog.absentPackages.length === 0 ? missingScript : `script:${guid.slice(0, 8)}`;
}

/** The class of a script that comes with Unity, and so needs no file in the project. */
export function unitysOwnScript(guid: string, fileId: string): string | undefined {
  if (isBuiltInGuid(guid)) return builtIn.get(fileId);
  if (!oldUiDlls.includes(guid)) return wellKnown.get(guid);
  oldUiScripts ??= byFileId(
    ["UnityEngine.UI", "UnityEngine.EventSystems"].flatMap((namespace) =>
      [...wellKnown.values(), "Selectable", "TouchInputModule", "Physics2DRaycaster"].map((name) => ({
        namespace,
        name,
      })),
    ),
  );
  return oldUiScripts.get(fileId)?.name;
}

/** Beside the script, Unity may write `Assembly::Namespace.Class` or `Assembly:Namespace:Class`. */
function recordedClass(document: UnityDocument | undefined): string | undefined {
  return /[:./]([^\s:./"']+)["']?$/.exec(document?.lineOf("m_EditorClassIdentifier") ?? "")?.[1];
}
