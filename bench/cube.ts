const linked = ["m_CorrespondingSourceObject", "m_PrefabInstance", "m_PrefabAsset"].map(
  (name) => `${name}: {fileID: 0}`,
);
const common = ["m_ObjectHideFlags: 0", ...linked];
const builtIn = (fileId, letter) => `{fileID: ${fileId}, guid: 0000000000000000${letter}000000000000000, type: 0}`;
const numbers = (names) => names.split(" ").map((name) => `m_${name}: 0`);
/** The components of Unity's Cube, with the fields that 2022.3 writes. */
export const cube = [
  ["MeshFilter", ...common, `m_Mesh: ${builtIn(10202, "e")}`],
  [
    "MeshRenderer",
    ...common,
    ...numbers("Enabled CastShadows ReceiveShadows DynamicOccludee StaticShadowCaster MotionVectors LightProbeUsage"),
    ...numbers("ReflectionProbeUsage RayTracingMode RayTraceProcedural RenderingLayerMask RendererPriority"),
    "m_Materials:",
    `- ${builtIn(10303, "f")}`,
    "m_StaticBatchInfo:",
    "  firstSubMesh: 0",
    "  subMeshCount: 0",
    ...[
      "StaticBatchRoot",
      "ProbeAnchor",
      "LightProbeVolumeOverride",
      "LightmapParameters",
      "AdditionalVertexStreams",
    ].map((name) => `m_${name}: {fileID: 0}`),
    ...numbers("ScaleInLightmap ReceiveGI PreserveUVs IgnoreNormalsForChartDetection ImportantGI StitchLightmapSeams"),
    ...numbers("SelectedEditorRenderState MinimumChartSize AutoUVMaxDistance AutoUVMaxAngle"),
    ...numbers("SortingLayerID SortingLayer SortingOrder"),
  ],
  [
    "BoxCollider",
    ...common,
    "m_Material: {fileID: 0}",
    ...["m_IncludeLayers:", "m_ExcludeLayers:"].flatMap((name) => [name, "  serializedVersion: 2", "  m_Bits: 0"]),
    ...numbers("LayerOverridePriority IsTrigger ProvidesContacts Enabled"),
    "m_Size: {x: 1, y: 1, z: 1}",
    "m_Center: {x: 0, y: 0, z: 0}",
  ],
];
