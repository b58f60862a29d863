/* Unity's own classes have no source to read, so the types of their most used fields and methods are listed here. */
import { eventShape, type Member, type Shape, type StructShape, shapeNamed, unknown } from "./shapes.ts";

/** By a pattern of class names: the keys of each type. A type that is no keyword, value type or enum is a reference. */
const fields: Record<string, Record<string, string>> = {
  ".*": { string: "m_Name", bool: "m_Enabled" },
  GameObject: {
    int: "m_Layer",
    string: "m_TagString",
    uint: "m_NavMeshLayer,m_StaticEditorFlags",
    bool: "m_IsActive",
    Texture2D: "m_Icon",
  },
  "(Rect)?Transform": {
    Quaternion: "m_LocalRotation",
    Vector3: "m_LocalPosition,m_LocalScale,m_LocalEulerAnglesHint",
    bool: "m_ConstrainProportionsScale",
  },
  RectTransform: { Vector2: "m_AnchorMin,m_AnchorMax,m_AnchoredPosition,m_SizeDelta,m_Pivot" },
  Rigidbody: {
    float: "m_Mass,m_Drag,m_AngularDrag,m_LinearDamping,m_AngularDamping",
    bool: "m_UseGravity,m_IsKinematic,m_ImplicitCom,m_ImplicitTensor",
    RigidbodyInterpolation: "m_Interpolate",
    RigidbodyConstraints: "m_Constraints",
    CollisionDetectionMode: "m_CollisionDetection",
  },
  Rigidbody2D: {
    float: "m_Mass,m_LinearDrag,m_AngularDrag,m_LinearDamping,m_AngularDamping,m_GravityScale",
    bool: "m_Simulated,m_UseAutoMass",
    RigidbodyType2D: "m_BodyType",
  },
  ".*Collider(2D)?|CharacterController": {
    bool: "m_IsTrigger,m_ProvidesContacts,m_Convex",
    float: "m_Radius,m_Height",
    int: "m_Direction",
  },
  CharacterController: { float: "m_SlopeLimit,m_StepOffset,m_SkinWidth,m_MinMoveDistance" },
  "MeshFilter|MeshCollider|SkinnedMeshRenderer": { Mesh: "m_Mesh" },
  "(Mesh|SkinnedMesh|Sprite|Line|Trail|ParticleSystem|Tilemap)Renderer": {
    ShadowCastingMode: "m_CastShadows",
    bool: "m_ReceiveShadows",
    "Material[]": "m_Materials",
    Transform: "m_ProbeAnchor",
    float: "m_ScaleInLightmap",
    int: "m_SortingLayerID,m_RendererPriority",
    short: "m_SortingOrder",
  },
  SkinnedMeshRenderer: {
    "Transform[]": "m_Bones",
    Transform: "m_RootBone",
    "float[]": "m_BlendShapeWeights",
    bool: "m_UpdateWhenOffscreen",
  },
  SpriteRenderer: { Sprite: "m_Sprite", Color: "m_Color", bool: "m_FlipX,m_FlipY" },
  LineRenderer: { "Vector3[]": "m_Positions", bool: "m_UseWorldSpace,m_Loop" },
  Light: {
    LightType: "m_Type",
    Color: "m_Color",
    float: "m_Intensity,m_Range,m_SpotAngle,m_InnerSpotAngle,m_CookieSize,m_BounceIntensity,m_ColorTemperature",
    bool: "m_DrawHalo,m_UseColorTemperature",
    Texture: "m_Cookie",
    LightmapBakeType: "m_Lightmapping",
  },
  Camera: {
    CameraClearFlags: "m_ClearFlags",
    float: "near clip plane,far clip plane,field of view,orthographic size,m_Depth,m_FocalLength",
    bool: "orthographic,m_HDR,m_AllowMSAA,m_OcclusionCulling",
    RenderTexture: "m_TargetTexture",
  },
  AudioSource: {
    AudioMixerGroup: "OutputAudioMixerGroup",
    AudioClip: "m_audioClip",
    Object: "m_Resource",
    bool: "m_PlayOnAwake,Loop,Mute,Spatialize,BypassEffects",
    float: "m_Volume,m_Pitch,DopplerLevel,MinDistance,MaxDistance,Pan2D",
    int: "Priority",
  },
  Animator: {
    Avatar: "m_Avatar",
    RuntimeAnimatorController: "m_Controller",
    bool: "m_ApplyRootMotion",
    int: "m_CullingMode,m_UpdateMode",
  },
  Canvas: {
    RenderMode: "m_RenderMode",
    Camera: "m_Camera",
    float: "m_PlaneDistance",
    bool: "m_PixelPerfect,m_OverrideSorting",
    short: "m_SortingOrder",
  },
  CanvasGroup: { float: "m_Alpha", bool: "m_Interactable,m_BlocksRaycasts,m_IgnoreParentGroups" },
  "(Hinge|Fixed|Spring|Character|Configurable)Joint": {
    Rigidbody: "m_ConnectedBody",
    float: "m_BreakForce,m_BreakTorque",
  },
  Material: {
    Shader: "m_Shader",
    Material: "m_Parent",
    "string[]": "m_ValidKeywords,m_InvalidKeywords,disabledShaderPasses",
    bool: "m_EnableInstancingVariants,m_DoubleSidedGI",
    int: "m_CustomRenderQueue",
  },
  TagManager: { "string[]": "tags,layers" },
  TimeManager: { float: "Maximum Allowed Timestep,m_TimeScale,Maximum Particle Timestep" },
  PlayerSettings: { string: "companyName,productName,bundleVersion" },
  RenderSettings: { bool: "m_Fog", Material: "m_SkyboxMaterial", Light: "m_Sun" },
  // These are scripts, but their packages are not on disk until Unity has opened the project.
  "Image|RawImage|Text|TextMeshPro(UGUI)?": {
    Material: "m_Material",
    Color: "m_Color",
    bool: "m_RaycastTarget,m_Maskable",
  },
  Image: { Sprite: "m_Sprite", float: "m_FillAmount", bool: "m_PreserveAspect" },
  RawImage: { Texture: "m_Texture" },
  "Text|TextMesh|InputField|TMP_InputField": { string: "m_Text" },
  "TextMeshPro(UGUI)?": { string: "m_text", float: "m_fontSize,m_fontSizeBase", Material: "m_sharedMaterial" },
  "Button|Toggle|Slider|Scrollbar|(TMP_)?(Dropdown|InputField)": { bool: "m_Interactable", Graphic: "m_TargetGraphic" },
  Toggle: { bool: "m_IsOn", Graphic: "graphic", "UnityEvent<bool>": "onValueChanged" },
  Slider: {
    float: "m_MinValue,m_MaxValue,m_Value",
    bool: "m_WholeNumbers",
    RectTransform: "m_FillRect,m_HandleRect",
    "UnityEvent<float>": "m_OnValueChanged",
  },
  InputField: {
    Text: "m_TextComponent",
    Graphic: "m_Placeholder",
    "UnityEvent<string>": "m_OnSubmit,m_OnDidEndEdit,m_OnValueChanged",
  },
};

const enums: Record<string, Record<string, number>> = {
  RigidbodyInterpolation: { None: 0, Interpolate: 1, Extrapolate: 2 },
  RigidbodyConstraints: {
    None: 0,
    FreezePositionX: 2,
    FreezePositionY: 4,
    FreezePositionZ: 8,
    FreezeRotationX: 16,
    FreezeRotationY: 32,
    FreezeRotationZ: 64,
    FreezePosition: 14,
    FreezeRotation: 112,
    FreezeAll: 126,
  },
  CollisionDetectionMode: { Discrete: 0, Continuous: 1, ContinuousDynamic: 2, ContinuousSpeculative: 3 },
  RigidbodyType2D: { Dynamic: 0, Kinematic: 1, Static: 2 },
  ShadowCastingMode: { Off: 0, On: 1, TwoSided: 2, ShadowsOnly: 3 },
  LightType: { Spot: 0, Directional: 1, Point: 2, Rectangle: 3, Area: 3, Disc: 4 },
  LightmapBakeType: { Mixed: 1, Baked: 2, Realtime: 4 },
  CameraClearFlags: { Skybox: 1, SolidColor: 2, Color: 2, Depth: 3, Nothing: 4 },
  RenderMode: { ScreenSpaceOverlay: 0, ScreenSpaceCamera: 1, WorldSpace: 2 },
};

function shapeOf(type: string): Shape {
  if (type.endsWith("[]")) return { kind: "list", element: shapeOf(type.slice(0, -2)) };
  const passed = /^UnityEvent<(\w+)>$/.exec(type)?.[1];
  if (passed) return eventShape([{ name: passed, schema: undefined }]);
  const members = Object.entries(enums[type] ?? {}).map(([name, value]) => ({ name, value }));
  return shapeNamed(type) ?? (members.length > 0 ? { kind: "enum", members } : { kind: "reference", type });
}

const shapes = new Map<string, StructShape>();

/** Not every version of the class has each of these fields, and it has others besides. */
export function shapeOfUnityClass(className: string): StructShape {
  const known = shapes.get(className);
  if (known) return known;
  const members = Object.entries(fields)
    .filter(([pattern]) => new RegExp(`^(${pattern})$`).test(className))
    .flatMap(([, types]) => Object.entries(types))
    .flatMap(([type, keys]) => keys.split(",").map((name): Member => ({ name, shape: shapeOf(type) })));
  const shape: StructShape = { kind: "struct", members: () => members };
  shapes.set(className, shape);
  return shape;
}

/** The values in a material's tables of properties. */
export function shapeOfMaterialTable(table: string): Shape {
  return { m_Floats: shapeOf("float"), m_Ints: shapeOf("int"), m_Colors: shapeOf("Color") }[table] ?? unknown;
}

/** By the class that declares them, as a listener records it: the public void methods, each with its one parameter. */
export const unityMethods: Record<string, string> = {
  "UnityEngine.Object, UnityEngine": "set_name(string)",
  "UnityEngine.GameObject, UnityEngine":
    "SetActive(bool) SendMessage(string) BroadcastMessage(string) SendMessageUpwards(string) set_layer(int) set_tag(string)",
  "UnityEngine.Component, UnityEngine":
    "SendMessage(string) BroadcastMessage(string) SendMessageUpwards(string) set_tag(string)",
  "UnityEngine.Behaviour, UnityEngine": "set_enabled(bool)",
  "UnityEngine.MonoBehaviour, UnityEngine":
    "CancelInvoke() CancelInvoke(string) StopAllCoroutines() StopCoroutine(string)",
  "UnityEngine.Transform, UnityEngine":
    "SetParent(Transform) LookAt(Transform) DetachChildren() SetAsFirstSibling() SetAsLastSibling()",
  "UnityEngine.Renderer, UnityEngine": "set_enabled(bool) set_material(Material) set_sharedMaterial(Material)",
  "UnityEngine.Collider, UnityEngine": "set_enabled(bool) set_isTrigger(bool)",
  "UnityEngine.Rigidbody, UnityEngine": "set_isKinematic(bool) set_useGravity(bool) set_mass(float) Sleep() WakeUp()",
  "UnityEngine.Light, UnityEngine": "set_intensity(float) set_range(float)",
  "UnityEngine.AudioSource, UnityEngine":
    "Play() Stop() Pause() UnPause() PlayOneShot(AudioClip) set_clip(AudioClip) set_volume(float) set_pitch(float) set_mute(bool)",
  "UnityEngine.Animator, UnityEngine": "Play(string) SetTrigger(string) ResetTrigger(string) set_speed(float)",
  "UnityEngine.ParticleSystem, UnityEngine": "Play() Stop() Pause() Clear() Emit(int)",
  "UnityEngine.CanvasGroup, UnityEngine": "set_alpha(float) set_interactable(bool)",
};
