#nullable enable
using System;
using System.IO;
using Sceneward.Link;
using Sceneward.Protocol;
using UnityEditor;
using UnityEditor.SceneManagement;
using UnityEngine;

namespace Sceneward.Commands
{
    internal sealed class CreatePrefab : ObjectEdit
    {
        readonly string path;
        readonly string basePath;
        readonly GameObject source;

        public CreatePrefab(EditSite site, string target, NewPrefab wanted)
            : base(site)
        {
            path = wanted.Path;
            if (!path.EndsWith(".prefab", StringComparison.Ordinal))
                throw Invalid($"{path} does not end in .prefab.");
            if (File.Exists(FileRecorder.OnDisk(path)) || Directory.Exists(FileRecorder.OnDisk(path)))
                throw new CommandException(Codes.AlreadyExists, $"{path} exists. apply_overrides changes a prefab.");
            if (wanted.FromAsset)
            {
                source = (GameObject)References.Resolve(target, nameof(GameObject));
                basePath = AssetDatabase.GetAssetPath(source);
            }
            else
            {
                Subject = source = NotPrefabRoot(site.GameObject(target), "made a prefab again");
                if (Place.IsTemporary)
                    throw new CommandException(Codes.NotInThisMode, "In play mode a scene has no links to prefabs.");
                if (
                    PrefabUtility.IsPartOfPrefabInstance(source)
                    && PrefabUtility.GetOutermostPrefabInstanceRoot(source) != source
                )
                    throw Invalid(
                        $"{source.name} is inside a prefab instance. Name the instance's root, or its prefab as the scene."
                    );
                basePath = ListScenes.SourceOf(source);
            }
            Files.Add(path);
            Changes.Add($"Create {path}{(basePath == "" ? "" : $", a variant of {basePath},")} from {source.name}");
        }

        [Command(nameof(Request.CreatePrefab), "prefabs", CommandKind.Edit)]
        static EditObjectsReply Run(EditObjectsRequest request) =>
            EditRunner.Run(request, SceneEdit.KindOneofCase.CreatePrefab);

        public override void Apply(InverseLog log)
        {
            bool saved;
            if (Subject != null)
                PrefabUtility.SaveAsPrefabAssetAndConnect(source, path, InteractionMode.UserAction, out saved);
            else
                saved = SaveVariant();
            if (!saved)
                throw new CommandException(Codes.WriteFailed, $"Unity did not save {path}. Its console says why.");
            IsSubjectNew = true;
            log.Connected(source, AssetDatabase.AssetPathToGUID(path));
        }

        public override void Report(EditResult result) => (result.Prefab, result.BasePrefab) = (path, basePath);

        // Saving an instance makes a variant.
        bool SaveVariant()
        {
            var scene = EditorSceneManager.NewPreviewScene();
            try
            {
                PrefabUtility.SaveAsPrefabAsset(
                    (GameObject)PrefabUtility.InstantiatePrefab(source, scene),
                    path,
                    out var saved
                );
                return saved;
            }
            finally
            {
                EditorSceneManager.ClosePreviewScene(scene);
            }
        }
    }
}
