import type { Form } from "./form.ts";

export const materialForm: Form = {
  classId: 21,
  isKnownIn2021: true,
  fields: `
serializedVersion: 8
m_ObjectHideFlags: 0
m_CorrespondingSourceObject: {fileID: 0}
m_PrefabInstance: {fileID: 0}
m_PrefabAsset: {fileID: 0}
m_Name: Material
m_Shader: {fileID: 0}
m_Parent: {fileID: 0} # from 2022.3
m_ModifiedSerializedProperties: 0 # from 2022.3
m_ValidKeywords: []
m_InvalidKeywords: []
m_LightmapFlags: 4
m_EnableInstancingVariants: 0
m_DoubleSidedGI: 0
m_CustomRenderQueue: -1
stringTagMap: {}
disabledShaderPasses: []
m_LockedProperties: # from 2022.3
m_SavedProperties:
  serializedVersion: 3
  m_TexEnvs: []
  m_Ints: []
  m_Floats: []
  m_Colors: []
m_BuildTextureStacks: []
m_AllowLocking: 1 # from 6000.0
`,
};
