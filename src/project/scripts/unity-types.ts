import type { TypeSchema } from "../../scene/type-catalog.ts";

/**
 * Unity's classes that a scene, an asset or a script commonly uses: by namespace, then by base class. A base comes
 * before the classes that derive from it. A star marks a class that can't be added to an object or created.
 */
const classes: Record<string, Record<string, string>> = {
  UnityEngine: {
    "": "Object*",
    Object: `Component* GameObject ScriptableObject* AssetBundle AudioClip Avatar AvatarMask BillboardAsset ComputeShader
      Flare Font LightingSettings Material Mesh Motion* PhysicMaterial PhysicsMaterial PhysicsMaterial2D
      RuntimeAnimatorController* Shader ShaderVariantCollection Sprite TerrainData TerrainLayer TextAsset Texture*`,
    Component: `Behaviour* Collider* Joint* Renderer* Transform CanvasRenderer Cloth LODGroup MeshFilter OcclusionArea
      OcclusionPortal ParticleSystem Rigidbody Rigidbody2D TextMesh Tree WindZone`,
    Behaviour: `MonoBehaviour* AudioBehaviour* Collider2D* Effector2D* GridLayout* Joint2D* PhysicsUpdateBehaviour2D*
      Animation Animator ArticulationBody AudioChorusFilter AudioDistortionFilter AudioEchoFilter AudioHighPassFilter
      AudioLowPassFilter AudioReverbFilter AudioReverbZone Camera Canvas CanvasGroup ConstantForce FlareLayer LensFlare
      Light LightProbeGroup LightProbeProxyVolume ParticleSystemForceField Projector ReflectionProbe Skybox
      StreamingController Terrain`,
    AudioBehaviour: "AudioListener AudioSource",
    Collider:
      "BoxCollider CapsuleCollider CharacterController MeshCollider SphereCollider TerrainCollider WheelCollider",
    Collider2D: `BoxCollider2D CapsuleCollider2D CircleCollider2D CompositeCollider2D CustomCollider2D EdgeCollider2D
      PolygonCollider2D`,
    Effector2D: "AreaEffector2D BuoyancyEffector2D PlatformEffector2D PointEffector2D SurfaceEffector2D",
    GridLayout: "Grid",
    Joint: "CharacterJoint ConfigurableJoint FixedJoint HingeJoint SpringJoint",
    Joint2D: "AnchoredJoint2D* RelativeJoint2D TargetJoint2D",
    AnchoredJoint2D:
      "DistanceJoint2D FixedJoint2D FrictionJoint2D HingeJoint2D SliderJoint2D SpringJoint2D WheelJoint2D",
    PhysicsUpdateBehaviour2D: "ConstantForce2D",
    Renderer: `BillboardRenderer LineRenderer MeshRenderer ParticleSystemRenderer SkinnedMeshRenderer SpriteMask
      SpriteRenderer TrailRenderer`,
    Transform: "RectTransform",
    Motion: "AnimationClip",
    RuntimeAnimatorController: "AnimatorOverrideController",
    ScriptableObject: "GUISkin GridBrushBase* StateMachineBehaviour*",
    Texture: "Cubemap CubemapArray RenderTexture Texture2D Texture2DArray Texture3D WebCamTexture",
    RenderTexture: "CustomRenderTexture",
  },
  "UnityEngine.AI": { Behaviour: "NavMeshAgent NavMeshObstacle OffMeshLink", Object: "NavMeshData" },
  "UnityEngine.Animations": {
    Behaviour: "AimConstraint LookAtConstraint ParentConstraint PositionConstraint RotationConstraint ScaleConstraint",
  },
  "UnityEngine.Audio": { Object: "AudioMixer AudioMixerGroup AudioMixerSnapshot" },
  "UnityEngine.Events": { "": "UnityEventBase*", UnityEventBase: "UnityEvent" },
  "UnityEngine.Playables": { Behaviour: "PlayableDirector", ScriptableObject: "PlayableAsset*" },
  "UnityEngine.Rendering": {
    Behaviour: "SortingGroup",
    ScriptableObject: "RenderPipelineAsset* RenderPipelineGlobalSettings*",
  },
  "UnityEngine.Tilemaps": {
    Collider2D: "TilemapCollider2D",
    GridLayout: "Tilemap",
    Renderer: "TilemapRenderer",
    ScriptableObject: "TileBase*",
    TileBase: "Tile",
  },
  "UnityEngine.U2D": { Object: "SpriteAtlas", Renderer: "SpriteShapeRenderer", MonoBehaviour: "Light2DBase*" },
  "UnityEngine.UIElements": {
    MonoBehaviour: "UIDocument PanelInputConfiguration",
    Renderer: "PanelRenderer UIRenderer",
    ScriptableObject: "PanelSettings StyleSheet VectorImage VisualTreeAsset",
    StyleSheet: "ThemeStyleSheet",
  },
  "UnityEngine.VFX": {
    Behaviour: "VisualEffect",
    Renderer: "VFXRenderer",
    Object: "VisualEffectObject*",
    VisualEffectObject: "VisualEffectAsset",
  },
  "UnityEngine.Video": { Behaviour: "VideoPlayer", Object: "VideoClip" },
  UnityEditor: {
    Object: "AssetImporter DefaultAsset LightingDataAsset SceneAsset",
    ScriptableObject: "Editor EditorWindow",
    TextAsset: "MonoScript",
  },
  "UnityEditor.Animations": { Motion: "BlendTree", RuntimeAnimatorController: "AnimatorController" },

  // These come from packages. They stand in for the scripts while the package is not on disk.
  "UnityEngine.EventSystems": {
    MonoBehaviour: "UIBehaviour* EventTrigger",
    UIBehaviour: "BaseInputModule* BaseRaycaster* EventSystem",
    BaseInputModule: "PointerInputModule*",
    PointerInputModule: "StandaloneInputModule TouchInputModule",
    BaseRaycaster: "PhysicsRaycaster",
    PhysicsRaycaster: "Physics2DRaycaster",
  },
  "UnityEngine.UI": {
    UIBehaviour: `BaseMeshEffect* Graphic* LayoutGroup* AspectRatioFitter CanvasScaler ContentSizeFitter LayoutElement
      Mask RectMask2D ScrollRect Selectable ToggleGroup`,
    BaseRaycaster: "GraphicRaycaster",
    BaseMeshEffect: "PositionAsUV1 Shadow",
    Shadow: "Outline",
    Graphic: "MaskableGraphic*",
    MaskableGraphic: "Image RawImage Text",
    LayoutGroup: "GridLayoutGroup HorizontalOrVerticalLayoutGroup*",
    HorizontalOrVerticalLayoutGroup: "HorizontalLayoutGroup VerticalLayoutGroup",
    Selectable: "Button Dropdown InputField Scrollbar Slider Toggle",
  },
  TMPro: {
    MaskableGraphic: "TMP_Text*",
    TMP_Text: "TextMeshPro TextMeshProUGUI",
    Selectable: "TMP_Dropdown TMP_InputField",
  },
};

/** The types of `UnityEngine` that are saved in place although scripts don't declare them. */
const valueTypes = `AnimationCurve Bounds BoundsInt Color Color32 Gradient GUIStyle Hash128 LayerMask Matrix4x4 Quaternion
  Rect RectInt RectOffset Vector2 Vector2Int Vector3 Vector3Int Vector4`;

const byName = new Map<string, TypeSchema>();

function define(namespace: string, word: string, kind: TypeSchema["kind"], base?: TypeSchema): void {
  const name = word.replace("*", "");
  byName.set(name, {
    name,
    fullName: `${namespace}.${name}`,
    namespace,
    kind,
    origin: "unity",
    paths: [],
    guids: [],
    isAbstract: name !== word,
    isGeneric: false,
    bases: base ? [base, ...base.bases] : [],
    interfaces: [],
    unknownBase: undefined,
    isComplete: false,
    fields: [],
    methods: [],
    enumMembers: [],
    isFlags: false,
    requiredComponents: [],
    disallowsMultiple: undefined,
  });
}

for (const [namespace, byBase] of Object.entries(classes)) {
  for (const [base, words] of Object.entries(byBase)) {
    for (const word of words.split(/\s+/)) define(namespace, word, "class", byName.get(base));
  }
}
for (const word of valueTypes.split(/\s+/)) define("UnityEngine", word, "struct");

/** By short name, which is unique among them. */
export const unityTypes: ReadonlyMap<string, TypeSchema> = byName;
