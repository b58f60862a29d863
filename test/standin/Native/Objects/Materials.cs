using System.Linq;

namespace Standin
{
    /// <summary>There is one shader, Standard, with a few of its properties.</summary>
    public static class Materials
    {
        const string Fields =
            @"serializedVersion: 8
m_ObjectHideFlags: 0
m_CorrespondingSourceObject: {fileID: 0}
m_PrefabInstance: {fileID: 0}
m_PrefabAsset: {fileID: 0}
m_Name: 
m_Shader: {fileID: 0}
m_CustomRenderQueue: -1
m_SavedProperties:
  serializedVersion: 3
  m_TexEnvs:
  - _MainTex:
      m_Texture: {fileID: 0}
      m_Scale: {x: 1, y: 1}
      m_Offset: {x: 0, y: 0}
  m_Ints: []
  m_Floats:
  - _Glossiness: 0.5
  - _Metallic: 0
  m_Colors:
  - _Color: {r: 1, g: 1, b: 1, a: 1}";

        public static int Create(int shader) =>
            new NativeObject(false)
            {
                ClassId = 21,
                Type = "Material",
                Data = YamlReader.ReadMap(Fields).With("m_Shader", new Ref(shader)),
                Alive = true,
            }.Id;

        public static int FindShader(string name) =>
            Templates
                .BuiltIn.Where(each => each.Type == "Shader" && each.Name == name)
                .Select(each => Assets.IdOf(new Ref(each.FileId, each.Guid, 0)))
                .FirstOrDefault();
    }
}
