#nullable enable
using System;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEngine;
using UnityEngine.Rendering;
using Object = UnityEngine.Object;

namespace Sceneward.Commands
{
    internal static class CreateAsset
    {
        [Command(nameof(Request.CreateAsset), "assets", CommandKind.Change)]
        static CreateAssetReply Run(CreateAssetRequest request)
        {
            var path = request.Path;
            SceneFiles.RefuseIfTaken(path);
            var asset = Make(request);
            var type = asset.GetType().Name;
            try
            {
                // Before the file exists, so that a wrong property leaves nothing behind.
                using (var serialized = new SerializedObject(asset))
                    PropertyWriter.Apply(serialized, request.Properties);
                FileRecorder.WillWrite(path);
                UnsavedAssets.Watch(path);
                AssetDatabase.CreateAsset(asset, path);
            }
            catch when (!EditorUtility.IsPersistent(asset))
            {
                Object.DestroyImmediate(asset);
                throw;
            }
            return new CreateAssetReply { Guid = AssetDatabase.AssetPathToGUID(path), Type = type };
        }

        static Object Make(CreateAssetRequest request)
        {
            if (request.Path.EndsWith(".mat", StringComparison.Ordinal))
                return new Material(ShaderOf(request.Shader));
            if (request.Shader != "")
                throw new CommandException(Codes.InvalidArgument, "Only a material has a shader.");
            var made = ScriptableObject.CreateInstance(TypeNames.Find(request.Type, typeof(ScriptableObject)));
            return made != null
                ? made
                : throw new CommandException(Codes.EditorError, $"Unity could not make a {request.Type}.");
        }

        static Shader ShaderOf(string name)
        {
            var pipeline = GraphicsSettings.currentRenderPipeline;
            var shader =
                name != "" ? Shader.Find(name)
                : pipeline != null ? pipeline.defaultShader
                : Shader.Find("Standard");
            if (shader == null && name != "")
                shader = AssetDatabase.LoadAssetAtPath<Shader>(name);
            return shader != null
                ? shader
                : throw new CommandException(Codes.AssetNotFound, $"Unity has no shader called \"{name}\".");
        }
    }
}
