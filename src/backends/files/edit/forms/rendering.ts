import { allLayers, builtInExtra, type Form, layerMask } from "./form.ts";

/** What all renderers have. A sprite's differs from a mesh's in a few defaults. */
function renderer(isSprite: boolean): string {
  return `m_Enabled: 1
m_CastShadows: ${isSprite ? 0 : 1}
m_ReceiveShadows: ${isSprite ? 0 : 1}
m_DynamicOccludee: 1
m_StaticShadowCaster: 0
m_MotionVectors: 1
m_LightProbeUsage: 1
m_ReflectionProbeUsage: 1
m_RayTracingMode: ${isSprite ? 0 : 2}
m_RayTraceProcedural: 0
m_RayTracingAccelStructBuildFlagsOverride: 0 # from 6000.0
m_RayTracingAccelStructBuildFlags: 1 # from 6000.0
m_SmallMeshCulling: 1 # from 6000.0
m_ForceMeshLod: -1 # from 6000.2
m_MeshLodSelectionBias: 0 # from 6000.2
m_RenderingLayerMask: 1
m_RendererPriority: 0
m_Materials:
- ${isSprite ? `{fileID: 10754, guid: ${builtInExtra}, type: 0}` : "{fileID: 0}"}
m_StaticBatchInfo:
  firstSubMesh: 0
  subMeshCount: 0
m_StaticBatchRoot: {fileID: 0}
m_ProbeAnchor: {fileID: 0}
m_LightProbeVolumeOverride: {fileID: 0}
m_ScaleInLightmap: 1
m_ReceiveGI: 1
m_PreserveUVs: 0
m_IgnoreNormalsForChartDetection: 0
m_ImportantGI: 0
m_StitchLightmapSeams: 1
m_SelectedEditorRenderState: ${isSprite ? 0 : 3}
m_MinimumChartSize: 4
m_AutoUVMaxDistance: 0.5
m_AutoUVMaxAngle: 89
m_LightmapParameters: {fileID: 0}
m_GlobalIlluminationMeshLod: 0 # from 6000.2
m_SortingLayerID: 0
m_SortingLayer: 0
m_SortingOrder: 0
m_MaskInteraction: 0 # from 6000.3`;
}

const identityMatrix = [0, 1, 2, 3]
  .flatMap((row) => [0, 1, 2, 3].map((column) => `    e${row}${column}: ${row === column ? 1 : 0}`))
  .join("\n");

export const renderingForms = {
  MeshFilter: { classId: 33, fields: "m_Mesh: {fileID: 0}" },
  MeshRenderer: { classId: 23, fields: `${renderer(false)}\nm_AdditionalVertexStreams: {fileID: 0}` },
  SpriteRenderer: {
    classId: 212,
    fields: `
serializedVersion: 2 # from 6000.3 # before 6000.5
serializedVersion: 3 # from 6000.5
${renderer(true)}
m_Sprite: {fileID: 0}
m_Color: {r: 1, g: 1, b: 1, a: 1}
m_FlipX: 0
m_FlipY: 0
m_DrawMode: 0
m_Size: {x: 1, y: 1}
m_AdaptiveModeThreshold: 0.5
m_SpriteTileMode: 0
m_WasSpriteAssigned: 0
m_MaskInteraction: 0 # before 6000.3
m_SpriteSortPoint: 0
m_BlendShapeWeights: [] # from 6000.5`,
  },
  SortingGroup: {
    classId: 210,
    fields: `
m_Enabled: 1
m_SortingLayerID: 0
m_SortingLayer: 0
m_SortingOrder: 0
m_SortAtRoot: 0
m_Sort3DAs2D: 0 # from 6000.5`,
  },
  Camera: {
    classId: 20,
    fields: `
m_Enabled: 1
serializedVersion: 2
m_ClearFlags: 1
m_BackGroundColor: {r: 0.19215687, g: 0.3019608, b: 0.4745098, a: 0}
m_projectionMatrixMode: 1
m_GateFitMode: 2
m_FOVAxisMode: 0
m_Iso: 200
m_ShutterSpeed: 0.005
m_Aperture: 16
m_FocusDistance: 10
m_FocalLength: 50
m_BladeCount: 5
m_Curvature: {x: 2, y: 11}
m_BarrelClipping: 0.25
m_Anamorphism: 0
m_SensorSize: {x: 36, y: 24}
m_LensShift: {x: 0, y: 0}
m_NormalizedViewPortRect:
  serializedVersion: 2
  x: 0
  y: 0
  width: 1
  height: 1
near clip plane: 0.3
far clip plane: 1000
field of view: 60
orthographic: 0
orthographic size: 5
m_Depth: 0
${layerMask("m_CullingMask", allLayers)}
m_RenderingPath: -1
m_TargetTexture: {fileID: 0}
m_TargetDisplay: 0
m_TargetEye: 3
m_HDR: 1
m_AllowMSAA: 1
m_AllowDynamicResolution: 0
m_ForceIntoRT: 0
m_OcclusionCulling: 1
m_StereoConvergence: 10
m_StereoSeparation: 0.022`,
  },
  Light: {
    classId: 108,
    fields: `
m_Enabled: 1
serializedVersion: 10 # before 6000.0
serializedVersion: 11 # from 6000.0 # before 6000.3
serializedVersion: 12 # from 6000.3 # before 6000.5
serializedVersion: 13 # from 6000.5
m_Type: 2
m_Shape: 0 # before 6000.0
m_Color: {r: 1, g: 1, b: 1, a: 1}
m_Intensity: 1
m_Range: 10
m_SpotAngle: 30
m_InnerSpotAngle: 21.80208
m_CookieSize: 10 # before 6000.3
m_CookieSize2D: {x: 10, y: 10} # from 6000.3
m_Shadows:
  m_Type: 0
  m_Resolution: -1
  m_CustomResolution: -1
  m_Strength: 1
  m_Bias: 0.05
  m_NormalBias: 0.4
  m_NearPlane: 0.2
  m_CullingMatrixOverride:
${identityMatrix}
  m_UseCullingMatrixOverride: 0
m_Cookie: {fileID: 0}
m_DrawHalo: 0
m_Flare: {fileID: 0}
m_RenderMode: 0
${layerMask("m_CullingMask", allLayers)}
m_RenderingLayerMask: 1
m_Lightmapping: 4
m_LightShadowCasterMode: 0
m_AreaSize: {x: 1, y: 1}
m_BounceIntensity: 1
m_ColorTemperature: 6570
m_UseColorTemperature: 0
m_BoundingSphereOverride: {x: 0, y: 0, z: 0, w: 0}
m_UseBoundingSphereOverride: 0
m_UseViewFrustumForShadowCasterCull: 1
m_ForceVisible: 0 # from 6000.0
m_ShadowRadius: 0 # before 6000.5
m_ShapeRadius: 0 # from 6000.5
m_ShadowAngle: 0
m_LightUnit: 1 # from 6000.0
m_LuxAtDistance: 1 # from 6000.0
m_EnableSpotReflector: 1 # from 6000.0`,
  },
  Canvas: {
    classId: 223,
    fields: `
m_Enabled: 1
serializedVersion: 3
m_RenderMode: 2
m_Camera: {fileID: 0}
m_PlaneDistance: 100
m_PixelPerfect: 0
m_ReceivesEvents: 1
m_OverrideSorting: 0
m_OverridePixelPerfect: 0
m_SortingBucketNormalizedSize: 0
m_VertexColorAlwaysGammaSpace: 0
m_UseReflectionProbes: 0 # from 6000.4
m_AdditionalShaderChannelsFlag: 0
m_UpdateRectTransformForStandalone: 0
m_SortingLayerID: 0
m_SortingOrder: 0
m_TargetDisplay: 0`,
  },
  CanvasGroup: {
    classId: 225,
    fields: "m_Enabled: 1\nm_Alpha: 1\nm_Interactable: 1\nm_BlocksRaycasts: 1\nm_IgnoreParentGroups: 0",
  },
  CanvasRenderer: { classId: 222, fields: "m_CullTransparentMesh: 1" },
} satisfies Record<string, Form>;
