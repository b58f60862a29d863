/* What the numbers in the fields of Unity's own classes mean. Files don't say, and no script declares these classes. */
import type { EnumMember } from "../../../scene/type-catalog.ts";

export interface EnumType {
  enumMembers: readonly EnumMember[];
  isFlags: boolean;
}

/** Members count up from 0, as in C#, unless one is written `Name=value`. */
function enumOf(members: string, isFlags = false): EnumType {
  let next = 0;
  const enumMembers = members.split(" ").map((member) => {
    const [name = "", written] = member.split("=");
    const value = written === undefined ? next : Number(written);
    next = value + 1;
    return { name, value };
  });
  return { enumMembers, isFlags };
}

const interpolation = enumOf("None Interpolate Extrapolate");

/** By class and field. A field with no class has that meaning in every class that has it. */
const enums = new Map([
  ["m_CastShadows", enumOf("Off On TwoSided ShadowsOnly")],
  ["m_LightProbeUsage", enumOf("Off BlendProbes UseProxyVolume CustomProvided=4")],
  ["m_ReflectionProbeUsage", enumOf("Off BlendProbes BlendProbesAndSkybox Simple")],
  ["m_MaskInteraction", enumOf("None VisibleInsideMask VisibleOutsideMask")],
  ["Animator.m_CullingMode", enumOf("AlwaysAnimate CullUpdateTransforms CullCompletely")],
  ["AudioSource.rolloffMode", enumOf("Logarithmic Linear Custom")],
  ["Camera.m_ClearFlags", enumOf("Skybox=1 SolidColor Depth Nothing")],
  ["Canvas.m_RenderMode", enumOf("ScreenSpaceOverlay ScreenSpaceCamera WorldSpace")],
  ["EditorSettings.m_SerializationMode", enumOf("Mixed ForceBinary ForceText")],
  ["Light.m_Type", enumOf("Spot Directional Point Rectangle Disc")],
  ["Light.m_Shadows.m_Type", enumOf("None Hard Soft")],
  ["Light.m_Lightmapping", enumOf("Mixed=1 Baked Realtime=4")],
  ["PlayerSettings.m_ActiveColorSpace", enumOf("Gamma Linear")],
  ["RenderSettings.m_FogMode", enumOf("Linear=1 Exponential ExponentialSquared")],
  ["Rigidbody.m_Interpolate", interpolation],
  ["Rigidbody.m_CollisionDetection", enumOf("Discrete Continuous ContinuousDynamic ContinuousSpeculative")],
  [
    "Rigidbody.m_Constraints",
    enumOf(
      "None FreezePositionX=2 FreezePositionY=4 FreezePositionZ=8 FreezeRotationX=16 FreezeRotationY=32 FreezeRotationZ=64 FreezePosition=14 FreezeRotation=112 FreezeAll=126",
      true,
    ),
  ],
  ["Rigidbody2D.m_BodyType", enumOf("Dynamic Kinematic Static")],
  ["Rigidbody2D.m_Interpolate", interpolation],
  ["Rigidbody2D.m_CollisionDetection", enumOf("Discrete Continuous")],
  [
    "Rigidbody2D.m_Constraints",
    enumOf("None FreezePositionX FreezePositionY FreezePosition FreezeRotation FreezeAll=7", true),
  ],
  ["SpriteRenderer.m_DrawMode", enumOf("Simple Sliced Tiled")],
  ["TextureImporter.spriteMode", enumOf("None Single Multiple Polygon")],
  ["TextureImporter.textureSettings.filterMode", enumOf("Point Bilinear Trilinear")],
  [
    "TextureImporter.textureType",
    enumOf("Default NormalMap GUI Cookie=4 Lightmap=6 Cursor Sprite SingleChannel=10 Shadowmask DirectionalLightmap"),
  ],
]);

const bools = new Set(
  `m_Enabled m_IsActive m_ConstrainProportionsScale m_IsTrigger m_Convex m_ProvidesContacts m_UseGravity m_IsKinematic
  m_ImplicitCom m_ImplicitTensor m_Simulated m_UseAutoMass m_UseFullKinematicContacts m_UsedByEffector m_UsedByComposite
  m_AutoTiling m_ReceiveShadows m_DynamicOccludee m_StaticShadowCaster m_UpdateWhenOffscreen m_SkinnedMotionVectors
  m_FlipX m_FlipY m_ApplyRootMotion m_HasExitTime m_HasFixedDuration m_CanTransitionToSelf m_WriteDefaultValues m_Solo
  m_Mute m_IsExit m_PlayOnAwake Loop Mute Spatialize BypassEffects BypassListenerEffects BypassReverbZones orthographic
  m_HDR m_AllowMSAA m_AllowDynamicResolution m_OcclusionCulling m_UseColorTemperature m_PixelPerfect m_OverrideSorting
  m_CullTransparentMesh m_Interactable m_BlocksRaycasts m_IgnoreParentGroups m_Fog looping prewarm playOnAwake
  m_QueriesHitTriggers m_AutoSyncTransforms m_EnableInstancingVariants m_DoubleSidedGI isReadable alphaIsTransparency`.split(
    /\s+/,
  ),
);

/** `path` is the names from the object down to the field, joined by dots. */
export function unityFieldType(className: string, path: string): EnumType | "bool" | undefined {
  return enums.get(`${className}.${path}`) ?? enums.get(path) ?? (bools.has(path) ? "bool" : undefined);
}
