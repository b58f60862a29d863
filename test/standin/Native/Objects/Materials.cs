using System;
using System.Linq;

namespace Standin
{
    /// <summary>The data of a new material.</summary>
    public static class Materials
    {
        /// <summary>What a material has when its shader is missing.</summary>
        public const string ErrorShader = "Hidden/InternalErrorShader";

        const string Fields =
            @"serializedVersion: 8
m_ObjectHideFlags: 0
m_CorrespondingSourceObject: {fileID: 0}
m_PrefabInstance: {fileID: 0}
m_PrefabAsset: {fileID: 0}
m_Name: 
m_Shader: {fileID: 0}
m_Parent: {fileID: 0}
m_ValidKeywords: []
m_InvalidKeywords: []
m_LightmapFlags: 4
m_EnableInstancingVariants: 0
m_DoubleSidedGI: 0
m_CustomRenderQueue: -1
stringTagMap: {}
disabledShaderPasses: []
m_SavedProperties:
  serializedVersion: 3
  m_TexEnvs: []
  m_Ints: []
  m_Floats: []
  m_Colors: []
m_BuildTextureStacks: []";

        static NativeObject? errorShader;

        static NativeObject Make(int classId, string type, Map data) =>
            new NativeObject(false)
            {
                ClassId = classId,
                Type = type,
                Data = data,
                Alive = true,
            };

        public static int Create() => Make(21, "Material", YamlReader.ReadMap(Fields)).Id;

        public static int ShaderOf(int id) =>
            (
                Assets.Resolve(NativeObject.Get(id).Data.RefAt("m_Shader"))
                ?? (errorShader ??= Make(48, "Shader", Map.Empty.With("m_Name", new Scalar(ErrorShader))))
            ).Id;

        /// <summary>The value of a new entry of one of its tables, which is all zeros.</summary>
        public static Node BlankValue(string table) =>
            table switch
            {
                "m_TexEnvs" => YamlReader.ReadMap(
                    "m_Texture: {fileID: 0}\nm_Scale: {x: 0, y: 0}\nm_Offset: {x: 0, y: 0}"
                ),
                "m_Colors" => YamlReader.ReadMap("color: {r: 0, g: 0, b: 0, a: 0}").Values[0],
                _ => new Scalar(0),
            };

        /// <summary>A table is natively a map, so it is in the order of its keys whatever order they were given in.</summary>
        internal static void SortTables(NativeObject material)
        {
            if (material.Data["m_SavedProperties"] is not Map saved)
                return;
            static Node Sorted(Node table) =>
                table is Seq
                    ? new Seq(table.Items.OrderBy(pair => ((Map)pair).Keys[0], StringComparer.Ordinal))
                    : table;
            material.Set("m_SavedProperties", new Map(saved.Keys, saved.Values.Select(Sorted).ToArray()));
        }

        public static void SetField(int id, string key, Node value)
        {
            var material = NativeObject.Get(id);
            material.Set(key, value);
            SortTables(material);
            Scenes.Touch(material.File);
        }
    }
}
