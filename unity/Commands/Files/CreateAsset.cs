#nullable enable
using System;
using System.Collections.Generic;
using System.Linq;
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
            var reply = new CreateAssetReply { Type = asset.GetType().Name };
            try
            {
                // Before the file exists, so that a wrong property leaves nothing behind.
                reply.Warnings.AddRange(Fill(asset, request.Properties));
                FileRecorder.WillWrite(path);
                UnsavedAssets.Watch(path);
                AssetDatabase.CreateAsset(asset, path);
            }
            catch when (!EditorUtility.IsPersistent(asset))
            {
                Object.DestroyImmediate(asset);
                throw;
            }
            reply.Guid = AssetDatabase.AssetPathToGUID(path);
            return reply;
        }

        static IEnumerable<Failure> Fill(Object asset, List<GivenField> values)
        {
            using var serialized = new SerializedObject(asset);
            var writer = new PropertyWriter(serialized);
            var warnings = values
                .ConvertAll(writer.Write)
                .ConvertAll(path => IneffectiveWrites.WarningFor(serialized, path));
            return warnings.Append(writer.ApplyWithoutUndo()).OfType<Failure>();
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
            if (name == "" && pipeline == null)
                return MaterialProperties.FindShader("Standard");
            var shader = name == "" ? pipeline!.defaultShader : AssetDatabase.LoadAssetAtPath<Shader>(name);
            return shader != null ? shader : MaterialProperties.FindShader(name);
        }
    }
}
